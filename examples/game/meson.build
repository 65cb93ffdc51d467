project('game', 'c', default_options: ['c_std=c11', 'warning_level=3', 'optimization=2'])

executable(
  'game',
  files('attack.c', 'draw.c', 'main.c'),
  dependencies: [
    dependency('pskit-play'),
    dependency('jansson'),
    dependency('libpng'),
    dependency('sdl2', version: '>=2.0.18', include_type: 'system'),
    meson.get_compiler('c').find_library('m', required: false),
  ],
)
