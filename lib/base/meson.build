library_sources += files(
  'arena.c',
  'json_tree.c',
  'json_writer.c',
  'map.c',
  'number.c',
  'spelling.c',
  'text.c',
)
