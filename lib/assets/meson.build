library_sources += files(
  'bmp.c',
  'g3d.c',
  'g3d_mesh.c',
  'gif.c',
  'gltf.c',
  'image.c',
  'image_header.c',
  'jpeg.c',
  'mesh.c',
  'palette.c',
  'png.c',
  'tga.c',
)
