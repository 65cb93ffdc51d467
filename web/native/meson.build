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

# What web/src/player/module.ts calls, beside the functions of player.c.
player_exports = [
  'malloc',
  'free',
  'psk_close',
  'psk_effect_at',
  'psk_error',
  'psk_file_size_limit',
  'psk_open_memory',
  'psk_player_aim',
  'psk_player_draw_order',
  'psk_player_emitter',
  'psk_player_frames',
  'psk_player_free',
  'psk_player_has_arrived',
  'psk_player_is_capped',
  'psk_player_is_done',
  'psk_player_place',
  'psk_player_restart',
  'psk_player_set_interpolation',
  'psk_player_set_night',
  'psk_player_set_team_color',
  'psk_player_step',
  'psk_player_stop',
  'psk_player_turn',
  'psk_summarize',
]

executable(
  'player',
  'player.c',
  name_suffix: 'wasm',
  c_args: play_flags,
  include_directories: library_includes,
  dependencies: pskit_play_dep,
  link_args: module_link_args + [
    '--no-entry',
    '-sEXPORTED_FUNCTIONS=_' + ',_'.join(player_exports),
    '-sTOTAL_STACK=1MB',
    '-sINITIAL_MEMORY=2MB',
    '-O2',
    '-flto',
  ],
)
