# libpskit-play: the player and the psjson reader, on jansson alone. CMakeLists.txt builds it from
# the same list.
play_sources = []
foreach source : import('fs').read('sources.txt').split()
  play_sources += files('..' / source)
endforeach

play_library = static_library(
  'pskit-play',
  play_sources,
  c_args: [
    '-DPSK_PLAY_ONLY',
    # These let a game that links with --gc-sections drop what it does not call.
    cc.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
  ],
  include_directories: library_includes,
  dependencies: [jansson, libm],
  gnu_symbol_visibility: 'hidden',
  override_options: ['c_std=c11'],
  pic: true,
  install: not meson.is_subproject(),
)

# For a project that has this one in its subprojects folder.
pskit_play_dep = declare_dependency(
  link_with: play_library,
  include_directories: public_includes,
  dependencies: [jansson, libm],
)
meson.override_dependency('pskit-play', pskit_play_dep)

if meson.is_subproject()
  subdir_done()
endif

import('pkgconfig').generate(
  play_library,
  description: 'Plays resolved psjson particle effects',
)
foreach name : ['pskit-play-config.cmake', 'pskit-play-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
    },
    install_dir: get_option('libdir') / 'cmake/pskit-play',
  )
endforeach
install_data('pskit-play-dependencies.cmake', install_dir: get_option('libdir') / 'cmake/pskit-play')
