library_sources += files(
  'adapt.c',
  'check.c',
  'fields.c',
  'lift.c',
  'read.c',
  'spot.c',
  'values.c',
  'write.c',
)
