library_sources += files(
  'boundary.c',
  'disk.c',
  'enter.c',
  'exact.c',
  'file.c',
  'listing.c',
  'memory.c',
  'names.c',
  'parallel.c',
  'path.c',
  'plan.c',
)

if is_windows
  library_sources += files(
    'windows/disk.c',
    'windows/errors.c',
    'windows/pattern.c',
    'windows/process.c',
    'windows/save.c',
    'windows/system_paths.c',
    'windows/threads.c',
  )
else
  library_sources += files(
    'posix/disk.c',
    'posix/process.c',
    'posix/save.c',
    'posix/system_paths.c',
    'posix/threads.c',
  )
endif
