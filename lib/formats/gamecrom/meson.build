library_sources += files(
  'adapt.c',
  'check.c',
  'cursor.c',
  'fields.c',
  'lift.c',
  'scene.c',
  'write.c',
)
