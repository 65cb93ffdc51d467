library_sources += files(
  'children.c',
  'emission.c',
  'fade.c',
  'life.c',
  'look.c',
  'lower.c',
  'motion.c',
  'ranges.c',
  'shape.c',
)
