library_sources += files(
  'fit.c',
  'flat.c',
  'look.c',
  'scene.c',
  'tree.c',
  'verify.c',
  'write.c',
)
