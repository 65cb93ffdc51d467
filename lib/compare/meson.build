library_sources += files(
  'appearance.c',
  'changes.c',
  'cost.c',
  'cues.c',
  'entries.c',
  'likeness.c',
  'moves.c',
  'pairs.c',
  'referrers.c',
  'skills.c',
)
