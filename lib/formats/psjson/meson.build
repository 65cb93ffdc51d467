library_sources += files(
  'check.c',
  'cursor.c',
  'fields.c',
  'format.c',
  'read.c',
  'source.c',
  'values.c',
)
