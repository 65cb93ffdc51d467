library_sources += files(
  'css_color.c',
  'json_copy.c',
  'json_load.c',
  'json_reader.c',
  'json_recover.c',
  'json_scalar.c',
  'quantity.c',
)
