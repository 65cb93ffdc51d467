library_sources += files(
  'document.c',
  'findings.c',
  'fingerprint.c',
  'rules.c',
)
