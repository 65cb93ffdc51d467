library_sources += files(
  'files.c',
  'process.c',
  'save.c',
  'threads.c',
)
