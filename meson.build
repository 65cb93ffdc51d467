project(
  'pskit',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'optimization=2', 'debug=false'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPSK_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wnull-dereference',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # A row of a table gives only the members that it needs.
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

# Under a sanitizer each allocation is a block of its own, so that its edges are watched.
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DPSK_CHUNK_SIZE=0', language: 'c')
endif

subdir('lib')
subdir('tools')
subdir('tests')
