test_support = declare_dependency(
  link_with: static_library(
    'support',
    'fuzz/target.c',
    'support/effects.c',
    'support/models.c',
    dependencies: inner,
  ),
  include_directories: include_directories('.'),
  dependencies: inner,
)

subdir('bench')

if get_option('fuzzers')
  subdir('fuzz')
endif

check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

subdir('play')

# The tests make their own locale with a decimal comma, so none need be installed.
german = custom_target(
  output: 'de_DE.UTF-8',
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'UTF-8', '@OUTDIR@/de_DE.UTF-8'],
  build_by_default: true,
)

environment = {
  'PSKIT_SOURCE': meson.project_source_root(),
  'PSKIT_BUILD': meson.project_build_root(),
  'PSKIT_SANITIZER': get_option('b_sanitize'),
  'LOCPATH': meson.current_build_dir(),
  'ASAN_OPTIONS': 'exitcode=99',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1:exitcode=99',
  'TSAN_OPTIONS': 'halt_on_error=1:exitcode=99',
}

test(
  'library',
  executable(
    'unit-tests',
    'unit/api.c',
    'unit/api_convert.c',
    'unit/api_draw.c',
    'unit/api_files.c',
    'unit/api_inspect.c',
    'unit/api_lint.c',
    'unit/arithmetic.c',
    'unit/closed_forms.c',
    'unit/core.c',
    'unit/flat.c',
    'unit/identify.c',
    'unit/images.c',
    'unit/json.c',
    'unit/ledger.c',
    'unit/lower.c',
    'unit/main.c',
    'unit/models.c',
    'unit/overlay.c',
    'unit/patches.c',
    'unit/player.c',
    'unit/properties.c',
    'unit/reading.c',
    'unit/simulation.c',
    'unit/tidy.c',
    'unit/uses.c',
    'unit/xml.c',
    'unit/xml_standard.c',
    # check's own macros set these off.
    c_args: cc.get_supported_arguments('-Wno-conversion', '-Wno-format', '-Wno-null-dereference'),
    link_args: ['-Wl,--wrap=malloc', '-Wl,--wrap=calloc', '-Wl,--wrap=free'],
    dependencies: [test_support, check],
  ),
  env: environment,
  depends: german,
  suite: 'xml',
  priority: 1,
  timeout: 1800,
)

# Debian's own Python is the one that has python3-jsonschema.
python = find_program('/usr/bin/python3', 'python3')
# Those that read the most XML, and those that take a sample unless PSKIT_SWEEPS is set.
xml_tests = ['broken_mods', 'engines', 'faults', 'findings', 'fixes', 'mods', 'slips']
sweeps = ['embedding', 'godot_ledger', 'ledger', 'merge_random', 'play_builds', 'play_library']
foreach name : [
  'assets',
  'attacks',
  'baseline',
  'boo',
  'broken_mods',
  'boundary',
  'cocos',
  'to_cocos',
  'conversions',
  'cost',
  'diff',
  'edit_safety',
  'embedding',
  'engines',
  'examples',
  'families',
  'faults',
  'findings',
  'from',
  'fixes',
  'format',
  'godot',
  'godot_fit',
  'godot_flat',
  'godot_interface',
  'godot_ledger',
  'godot_look',
  'godot_plane',
  'images',
  'layers',
  'ledger',
  'letter_case',
  'limits',
  'manifest',
  'manual',
  'merge',
  'merge_random',
  'models',
  'mods',
  'motion',
  'move',
  'flat_motion',
  'pictures',
  'layering',
  'pixi',
  'plain',
  'play',
  'play_builds',
  'play_library',
  'psedit',
  'recipes',
  'reports',
  'resolve',
  'scale',
  'sharing',
  'scripts',
  'server',
  'server_editing',
  'set',
  'server_neovim',
  'settings',
  'slips',
  'sprites',
  'table',
  'textures',
  'threads',
  'to_pixi',
  'totals',
  'units',
  'uses',
  'versions',
  'writes',
]
  other_suite = name in sweeps ? 'sweeps' : []
  test(
    name,
    python,
    args: ['-B', '-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir() / 'tools',
    suite: name in xml_tests ? 'xml' : other_suite,
    priority: name in sweeps or name == 'limits' ? 1 : 0,
    env: environment,
    timeout: 1800,
  )
endforeach

# For LD_PRELOAD.
foreach name : ['any-case', 'faulty-disk']
  shared_module(
    name,
    'support' / name.underscorify() + '.c',
    c_args: '-U_FORTIFY_SOURCE',
    dependencies: cc.find_library('dl', required: false),
    override_options: ['b_sanitize=none', 'b_lto=false'],
  )
endforeach
