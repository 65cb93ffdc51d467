library_sources += files(
  'changes.c',
  'patch.c',
  'patch_json.c',
  'patch_statements.c',
  'patch_xml.c',
  'style.c',
  'tidy.c',
  'tidy_json.c',
  'tidy_statements.c',
  'tidy_xml.c',
)
