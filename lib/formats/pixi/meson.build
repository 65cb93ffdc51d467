library_sources += files(
  'check.c',
  'cursor.c',
  'fields.c',
  'interpret.c',
  'lift.c',
  'lift_behaviors.c',
  'lift_old.c',
  'path.c',
  'values.c',
  'write.c',
)
