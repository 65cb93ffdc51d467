library_sources += files(
  'effect.c',
  'field.c',
  'ledger.c',
  'params.c',
  'particle.c',
  'value.c',
)
