library_sources += files(
  'analyse.c',
  'config.c',
  'drive.c',
  'fix.c',
  'mods.c',
  'options.c',
  'search.c',
  'task.c',
)
