library_sources += files(
  'changes.c',
  'cost.c',
  'likeness.c',
  'pairs.c',
)
