library_sources += files(
  'conversion.c',
  'formats.c',
  'ledger.c',
  'load.c',
  'resolve.c',
)
