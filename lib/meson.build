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
subdir('project')
subdir('api')

library_includes = include_directories('.', 'include')
# Few systems describe giflib to pkg-config.
gif = dependency('libgif', required: false)
library_dependencies = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('jansson'),
  dependency('libpng', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  gif.found() ? gif : cc.find_library('gif', has_headers: 'gif_lib.h'),
  is_windows ? cc.find_library('advapi32') : dependency('threads'),
  cc.find_library('m', required: false),
]

# The tools link this, so they start sooner and may use the inner headers.
inner_library = static_library(
  'pskit-inner',
  library_sources,
  include_directories: library_includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
inner = declare_dependency(
  link_with: inner_library,
  include_directories: library_includes,
  dependencies: library_dependencies,
)

public_library = shared_library(
  'pskit',
  link_whole: inner_library,
  dependencies: library_dependencies,
  version: meson.project_version(),
  install: true,
)
install_headers(
  'include/pskit.h',
  'include/pskit-convert.h',
  'include/pskit-draw.h',
  'include/pskit-files.h',
  'include/pskit-inspect.h',
  'include/pskit-lint.h',
  'include/pskit-types.h',
)
import('pkgconfig').generate(
  public_library,
  description: 'Checks, reads and converts the particle effects of games',
)

# For a project that has this one in its subprojects folder.
pskit_dep = declare_dependency(link_with: public_library, include_directories: 'include')
meson.override_dependency('pskit', pskit_dep)
