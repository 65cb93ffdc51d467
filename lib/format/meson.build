library_sources += files(
  'adapt.c',
  'checker.c',
  'format.c',
  'locate.c',
  'outputs.c',
  'play.c',
  'suppress.c',
  'values.c',
)
