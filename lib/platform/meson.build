library_sources += files('portable.c')

if is_windows
  library_sources += files(
    'windows/arguments.c',
    'windows/console.c',
    'windows/errors.c',
    'windows/files.c',
    'windows/paths.c',
    'windows/pattern.c',
    'windows/process.c',
    'windows/save.c',
    'windows/threads.c',
  )
else
  library_sources += files(
    'arguments.c',
    'files.c',
    'input.c',
    'output.c',
    'paths.c',
    'process.c',
    'save.c',
    'threads.c',
  )
endif
