library_sources += files(
  'adapt.c',
  'assets.c',
  'detect.c',
  'elements.c',
  'fields.c',
  'interpret.c',
  'lift.c',
  'missing.c',
  'mods.c',
  'paths.c',
  'references.c',
  'root_name.c',
  'rules.c',
  'scalars.c',
  'strays.c',
  'write.c',
  'xml_blank.c',
  'xml_decode.c',
  'xml_parse.c',
  'xml_read.c',
  'xml_recover.c',
  'xml_tree.c',
)

# A libxml2 that was built without SAX1 would give xml_parse.c no events.
cc.has_header_symbol(
  'libxml/xmlversion.h',
  'LIBXML_SAX1_ENABLED',
  dependencies: dependency('libxml-2.0'),
  required: true,
)
