library_sources += files(
  'effect.c',
  'field.c',
  'images.c',
  'ledger.c',
  'look.c',
  'motion.c',
  'params.c',
  'particle.c',
  'store.c',
  'value.c',
  'value_text.c',
)
