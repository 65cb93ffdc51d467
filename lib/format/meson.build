library_sources += files(
  'adapt.c',
  'checker.c',
  'format.c',
  'locate.c',
  'lookup.c',
  'models.c',
  'outputs.c',
  'paths.c',
  'play.c',
  'suppress.c',
  'values.c',
)
