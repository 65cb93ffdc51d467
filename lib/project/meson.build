library_sources += files(
  'analyse.c',
  'baseline.c',
  'baseline_file.c',
  'config.c',
  'drive.c',
  'examine.c',
  'fix.c',
  'options.c',
  'search.c',
  'survey.c',
  'task.c',
  'uses.c',
)
