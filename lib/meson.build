library_includes = include_directories('.', 'include')
public_includes = include_directories('include')
jansson = dependency('jansson')
libm = cc.find_library('m', required: false)

subdir('play')

# A project that has this one in its subprojects folder may want libpskit-play alone.
is_main_project = not meson.is_subproject()
library_dependencies = [jansson]
foreach name : ['libxml-2.0', 'libpng', 'zlib', 'libjpeg']
  library_dependencies += dependency(name, include_type: 'system', required: is_main_project, allow_fallback: true)
endforeach
# Few systems describe giflib to pkg-config.
gif = dependency('libgif', required: false)
library_dependencies += gif.found() ? gif : cc.find_library('gif', has_headers: 'gif_lib.h', required: is_main_project)
if is_windows
  library_dependencies += cc.find_library('advapi32')
elif not is_wasm
  library_dependencies += dependency('threads')
endif
foreach needed : library_dependencies
  if not needed.found()
    message('Only pskit-play is built, since pskit needs libxml2, libpng, zlib, libjpeg and giflib.')
    subdir_done()
  endif
endforeach
library_dependencies += libm

library_sources = []
subdir('base')
subdir('fs')
subdir('diag')
subdir('syntax')
subdir('assets')
subdir('model')
subdir('sim')
subdir('lower')
subdir('shared')
subdir('formats')
subdir('convert')
subdir('render')
subdir('compare')
subdir('edit')
subdir('project')
subdir('api')

# The tools link this, so they start sooner and may use the inner headers.
inner_library = static_library(
  'pskit-inner',
  library_sources,
  include_directories: library_includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: not is_wasm,
  build_by_default: is_main_project,
)
inner = declare_dependency(
  link_with: inner_library,
  include_directories: library_includes,
  dependencies: library_dependencies,
)

if is_wasm
  subdir_done()
endif

# What is installed must be built, and a subproject is not told which library its game asked for.
installs_libpskit = is_main_project or get_option('install_libpskit')
public_library = shared_library(
  'pskit',
  link_whole: inner_library,
  link_args: plain_linking,
  dependencies: library_dependencies,
  version: meson.project_version(),
  build_by_default: installs_libpskit,
  install: installs_libpskit,
)

# For a project that has this one in its subprojects folder.
pskit_dep = declare_dependency(link_with: public_library, include_directories: public_includes)
meson.override_dependency('pskit', pskit_dep)

if not installs_libpskit
  subdir_done()
endif

install_headers(
  'include/pskit.h',
  'include/pskit-convert.h',
  'include/pskit-draw.h',
  'include/pskit-edit.h',
  'include/pskit-files.h',
  'include/pskit-inspect.h',
  'include/pskit-lint.h',
  'include/pskit-types.h',
)
import('pkgconfig').generate(
  public_library,
  description: 'Checks, reads and converts the particle effects of games',
)
