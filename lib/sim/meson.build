library_sources += files(
  'build.c',
  'census.c',
  'cost.c',
  'flight.c',
  'measure.c',
  'player.c',
  'pool.c',
  'rules.c',
  'show.c',
  'source.c',
)
