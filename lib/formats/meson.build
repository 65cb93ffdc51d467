# The formats, in the order in which messages list them. The folder NAME defines psk_NAME.
formats = [
  'glest',
  'txt',
  'gamecrom',
  'empeld',
  'psjson',
  'godot',
]

foreach format : formats
  subdir(format)
endforeach

library_sources += configure_file(
  input: 'list.c.in',
  output: 'list.c',
  configuration: {
    'NAMES': 'psk_' + ', psk_'.join(formats),
    'ADDRESSES': '&psk_' + ', &psk_'.join(formats),
  },
)
