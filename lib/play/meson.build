# libpskit-play: the player and the psjson reader, on jansson alone. CMakeLists.txt builds it from
# the same two lists.
fs = import('fs')
play_sources = []
foreach source : fs.read('sources.txt').split()
  play_sources += files('..' / source)
endforeach

# These fix its size and speed, whatever a game's own type of build, and let --gc-sections drop more.
play_flags = fs.read('flags.txt').split()
# Nothing unwinds through the library, but for longjmp() on Windows.
if not is_windows
  play_flags += ['-fno-asynchronous-unwind-tables', '-fno-unwind-tables']
endif
# Calls are dear in WebAssembly, and the last flag spares a check on each cast to an integer.
if is_wasm
  play_flags += ['-flto', '-DPSK_HOT=__attribute__((always_inline))', '-mnontrapping-fptoint']
endif

play_library = static_library(
  'pskit-play',
  play_sources,
  c_args: play_flags,
  include_directories: library_includes,
  dependencies: [jansson, libm],
  gnu_symbol_visibility: 'hidden',
  override_options: ['c_std=c11', 'unity=off'],
  pic: not is_wasm,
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
cmake_folder = get_option('libdir') / 'cmake/pskit-play'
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
    install_dir: cmake_folder,
    install_tag: 'devel',
  )
endforeach
install_data('pskit-play-dependencies.cmake', install_dir: cmake_folder, install_tag: 'devel')
