project(
  'pskit',
  'c',
  version: '0.2.0',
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
subdir('examples/library')
subdir('tests')

install_man(
  'man/psconv.1',
  'man/psdump.1',
  'man/pskit.3',
  'man/pskit-glest.5',
  'man/pskit-godot.5',
  'man/pskit-json.5',
  'man/pskit-psjson.5',
  'man/pskit-psys.5',
  'man/pskit-txt.5',
  'man/pslint-rules.7',
  'man/pslint.1',
  gd.found() ? 'man/psview.1' : [],
)
install_subdir('schemas', install_dir: get_option('datadir') / 'pskit')
foreach name : tool_sources.keys()
  install_data(
    'completion/pskit.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
