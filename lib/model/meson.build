library_sources += files(
  'effect.c',
  'field.c',
  'params.c',
  'particle.c',
  'profile.c',
  'profile_look.c',
  'profile_motion.c',
    'profile_ticks.c',
    'profile_life.c',
  'value.c',
)
