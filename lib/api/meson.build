library_sources += files(
  'about.c',
  'convert.c',
  'draw.c',
  'draw_files.c',
  'effect.c',
  'file.c',
  'lint.c',
  'options.c',
  'player.c',
)
