library_sources += files(
  'glest_texture.c',
  'image_header.c',
)
