library_sources += files(
  'fields.c',
  'read.c',
  'write.c',
)
