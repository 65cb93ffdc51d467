library_sources += files(
  'comments.c',
  'conversion.c',
  'formats.c',
  'ledger.c',
  'load.c',
  'resolve.c',
)
