library_sources += files(
  'effect.c',
  'field.c',
  'ledger.c',
  'params.c',
  'particle.c',
  'profile.c',
  'profile_life.c',
  'profile_look.c',
  'profile_motion.c',
  'profile_ticks.c',
  'value.c',
)
