library_sources += files(
  'effect.c',
  'field.c',
  'params.c',
  'particle.c',
  'profile.c',
  'value.c',
)
