library_sources += files(
  'adapt.c',
  'check.c',
  'color.c',
  'fields.c',
  'lift.c',
  'scene.c',
  'spot.c',
  'write.c',
)
