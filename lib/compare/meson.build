library_sources += files(
  'appearance.c',
  'changes.c',
  'cost.c',
  'cues.c',
  'likeness.c',
  'pairs.c',
  'referrers.c',
  'skills.c',
)
