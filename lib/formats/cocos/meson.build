library_sources += files(
  'blend.c',
  'check.c',
  'fields.c',
  'interpret.c',
  'lift.c',
  'names.c',
  'read.c',
  'sniff.c',
  'unknown.c',
  'value.c',
  'write.c',
)
