library_sources += files(
  'changes.c',
)
