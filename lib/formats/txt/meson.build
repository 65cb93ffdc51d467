library_sources += files(
  'adapt.c',
  'check.c',
  'cursor.c',
  'fields.c',
  'lift.c',
  'read.c',
  'values.c',
  'write.c',
)
