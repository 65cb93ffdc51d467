library_sources += files(
  'changes.c',
  'cost.c',
  'cues.c',
  'likeness.c',
  'pairs.c',
  'referrers.c',
  'skills.c',
)
