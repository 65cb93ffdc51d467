library_sources += files(
  'bmp.c',
  'gif.c',
  'image.c',
  'image_header.c',
  'jpeg.c',
  'palette.c',
  'png.c',
  'tga.c',
)
