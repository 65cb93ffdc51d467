library_sources += files(
  'check.c',
  'cursor.c',
  'fields.c',
  'lift.c',
  'read.c',
  'slots.c',
  'state.c',
  'values.c',
  'write.c',
)
