library_sources += files(
  'cursor.c',
  'fields.c',
  'read.c',
  'values.c',
)
