project(
  'pskit',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'optimization=2', 'debug=false'],
)

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
is_wasm = host_machine.system() == 'emscripten'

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
    # Whole-number constants are enums, and are used in sums with fractions.
    '-Wno-enum-float-conversion',
  ),
  language: 'c',
)

if is_windows
  # mingw's own printf() and strtod() keep to the standard, and 0x0A00 is Windows 10.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', '-D_WIN32_WINNT=0x0A00', language: 'c')
  # Its isfinite() sets this warning off, in the branch for a float that a double never takes.
  add_project_arguments('-Wno-float-conversion', language: 'c')
  # The main thread gets the 8 MiB of stack that it has on Linux.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

# Link-time optimization compiles the whole library again for each program. So it is kept for the
# two that work through many thousands of files, and the others link the plain code.
plain_linking = []
if get_option('b_lto') and cc.get_id() == 'gcc'
  add_project_arguments('-ffat-lto-objects', language: 'c')
  plain_linking = ['-fno-lto']
endif

# Under a sanitizer each allocation is a block of its own, so that its edges are watched.
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DPSK_CHUNK_SIZE=0', language: 'c')
endif

subdir('lib')

# A project that builds this one for its library wants no tools, tests or manual.
if meson.is_subproject()
  subdir_done()
endif

subdir('tools')
if is_wasm
  subdir('web/native')
  subdir_done()
endif
subdir('examples/library')
subdir('tests')

install_man(
  'man/psconv.1',
  'man/psdump.1',
  'man/psedit.1',
  'man/pskit.3',
  'man/pskit-convert.3',
  'man/pskit-draw.3',
  'man/pskit-edit.3',
  'man/pskit-inspect.3',
  'man/pskit-lint.3',
  'man/pskit-play.3',
  'man/pskit-cocos.5',
  'man/pskit-gamecrom.5',
  'man/pskit-glest.5',
  'man/pskit-godot.5',
  'man/pskit-manifest.5',
  'man/pskit-pixi.5',
  'man/pskit-psjson.5',
  'man/pskit-psys.5',
  'man/pskit-txt.5',
  'man/pslint-rules.7',
  'man/pslint.1',
  'man/psview.1',
)
install_symlink(
  'pskit-pex.5',
  pointing_to: 'pskit-cocos.5',
  install_dir: get_option('mandir') / 'man5',
)
install_subdir('schemas', install_dir: get_option('datadir') / 'pskit')
foreach name : tool_sources.keys()
  install_data(
    'completion/pskit.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
