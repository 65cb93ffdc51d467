library_sources += files(
  'files.c',
  'input.c',
  'process.c',
  'save.c',
  'threads.c',
)
