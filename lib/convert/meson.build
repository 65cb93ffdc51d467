library_sources += files(
  'assets.c',
  'comments.c',
  'conversion.c',
  'formats.c',
  'ledger.c',
  'load.c',
  'resolve.c',
  'scaling.c',
)
