library_sources += files(
  'about.c',
  'convert.c',
  'file.c',
  'lint.c',
  'options.c',
  'player.c',
)
