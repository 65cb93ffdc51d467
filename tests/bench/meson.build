executable(
  'bench-player',
  'player.c',
  include_directories: include_directories('../../lib/include'),
  link_with: public_library,
  build_by_default: not get_option('tests').disabled(),
)
