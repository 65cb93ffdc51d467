library_sources += files(
  'measure.c',
  'simulation.c',
)
