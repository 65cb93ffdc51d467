# The formats, in the order in which messages list them. The folder NAME defines psk_NAME, unless
# `folders` says that another one does.
formats = [
  'glest',
  'txt',
  'gamecrom',
  'empeld',
  'cocos',
  'pex',
  'pixi',
  'psjson',
  'godot',
]
folders = {'pex': 'cocos'}

foreach format : formats
  if format not in folders
    subdir(format)
  endif
endforeach

library_sources += configure_file(
  input: 'list.c.in',
  output: 'list.c',
  configuration: {
    'NAMES': 'psk_' + ', psk_'.join(formats),
    'ADDRESSES': '&psk_' + ', &psk_'.join(formats),
  },
)
