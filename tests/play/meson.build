# One program, linked with each library. The whole archive is taken, so that a file that
# lib/play/sources.txt lacks stops the build.
executable('trace-full', 'trace.c', dependencies: pskit_dep)
executable(
  'trace-play',
  'trace.c',
  include_directories: public_includes,
  link_whole: play_library,
  dependencies: [jansson, libm],
)
executable(
  'no-memory',
  'no_memory.c',
  link_args: ['-Wl,--wrap=malloc', '-Wl,--wrap=calloc', '-Wl,--wrap=free'],
  dependencies: pskit_play_dep,
)
executable('particles', 'particles.c', dependencies: pskit_play_dep)
