library_sources += files(
  'document.c',
  'findings.c',
  'fingerprint.c',
  'log.c',
  'rules.c',
)
