# Both hooks check the whole mod, since a deleted texture breaks an effect that did not change.
- id: pslint
  name: pslint
  description: Check the mod's particle effects. The first run builds pslint.
  entry: scripts/run pslint
  language: script
  pass_filenames: false
  always_run: true
- id: pslint-system
  name: pslint
  description: Check the mod's particle effects with the pslint that is installed.
  entry: pslint
  language: system
  pass_filenames: false
  always_run: true
