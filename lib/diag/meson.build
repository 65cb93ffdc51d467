library_sources += files(
  'advice.c',
  'document.c',
  'findings.c',
  'fingerprint.c',
  'log.c',
  'rules.c',
)
