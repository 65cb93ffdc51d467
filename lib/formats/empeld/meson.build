library_sources += files(
  'adapt.c',
  'behaviour.c',
  'check.c',
  'expressions.c',
  'fields.c',
  'lift.c',
  'machine.c',
  'statements.c',
  'tokens.c',
  'values.c',
  'write.c',
)
