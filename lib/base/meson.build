library_sources += files(
  'arena.c',
  'json_tree.c',
  'json_writer.c',
  'map.c',
  'number.c',
  'sort.c',
  'spelling.c',
  'strings.c',
  'text.c',
)
