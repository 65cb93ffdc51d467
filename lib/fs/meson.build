library_sources += files(
  'barred.c',
  'boundary.c',
  'disk.c',
  'enter.c',
  'exact.c',
  'file.c',
  'journal.c',
  'links.c',
  'listing.c',
  'memory.c',
  'names.c',
  'parallel.c',
  'path.c',
  'plan.c',
  'transaction.c',
)

if is_windows
  library_sources += files(
    'drives.c',
    'windows/disk.c',
    'windows/errors.c',
    'windows/pattern.c',
    'windows/process.c',
    'windows/save.c',
    'windows/staging.c',
    'windows/system_paths.c',
    'windows/threads.c',
  )
elif is_wasm
  # emscripten's libc has locales, and threads that fail to start.
  library_sources += files(
    'drives.c',
    'posix/process.c',
    'posix/threads.c',
    'wasm/disk.c',
    'wasm/save.c',
    'wasm/staging.c',
    'wasm/system_paths.c',
  )
else
  library_sources += files(
    'posix/disk.c',
    'posix/process.c',
    'posix/save.c',
    'posix/staging.c',
    'posix/system_paths.c',
    'posix/threads.c',
  )
endif
