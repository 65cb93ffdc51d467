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
# These check the whole mod too, since psedit takes a file that is named for an effect.
- id: psedit-format
  name: psedit format
  description: Check that the mod's particle effects are tidy. The first run builds psedit.
  entry: scripts/run psedit format --check .
  language: script
  pass_filenames: false
  always_run: true
- id: psedit-format-system
  name: psedit format
  description: Check that the mod's particle effects are tidy, with the psedit that is installed.
  entry: psedit format --check .
  language: system
  pass_filenames: false
  always_run: true
