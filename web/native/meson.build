# The WebAssembly modules. They are loaded by web/src, and have none of emscripten's JavaScript.
module_link_args = [
  '-sSTANDALONE_WASM',
  '-sWASM_BIGINT',
  '-sALLOW_MEMORY_GROWTH',
  '-sMAXIMUM_MEMORY=2GB',
  # The stack lies below the data, so that running out of it traps and overwrites nothing.
  '-Wl,--stack-first',
]

tool_libraries = []
tool_list = ''
foreach name, sources : tool_files
  tool_libraries += static_library(
    name,
    sources,
    c_args: ['-Dmain=@0@_main'.format(name), '-Wno-missing-prototypes'],
    dependencies: common,
  )
  tool_list += 'TOOL(@0@)'.format(name)
endforeach

executable(
  'pskit',
  'tools.c',
  name_suffix: 'wasm',
  c_args: '-DTOOLS=' + tool_list,
  link_with: tool_libraries,
  dependencies: common,
  link_args: module_link_args + [
    # The functions called js_* are imports.
    '-sERROR_ON_UNDEFINED_SYMBOLS=0',
    '-sWARN_ON_UNDEFINED_SYMBOLS=0',
    # As much stack as on Linux.
    '-sTOTAL_STACK=8MB',
    # Binaryen's optimizer, which a higher level runs, takes long and gains little.
    '-O1',
  ],
)
