library_sources += files(
  'json_copy.c',
  'json_load.c',
  'json_reader.c',
  'json_recover.c',
  'json_scalar.c',
  'quantity.c',
)
