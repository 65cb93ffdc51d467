library_sources += files(
  'check.c',
  'cursor.c',
  'fields.c',
  'format.c',
  'read.c',
  'slots.c',
  'source.c',
  'values.c',
)
