library_sources += files(
  'build.c',
  'counting.c',
  'flight.c',
  'measure.c',
  'player.c',
  'pool.c',
  'rules.c',
  'show.c',
  'source.c',
)
