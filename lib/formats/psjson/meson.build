library_sources += files(
  'fields.c',
  'read.c',
  'spot.c',
  'write.c',
)
