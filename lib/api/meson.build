library_sources += files(
  'about.c',
  'convert.c',
  'effect.c',
  'file.c',
  'lint.c',
  'options.c',
  'player.c',
)
