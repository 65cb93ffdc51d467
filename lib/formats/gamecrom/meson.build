library_sources += files(
  'check.c',
  'cursor.c',
  'fields.c',
  'lift.c',
  'scene.c',
  'slots.c',
  'state.c',
  'write.c',
)
