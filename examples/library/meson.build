# Built as a user would build them: with the public header and the shared library alone.
foreach name : ['convert', 'play']
  executable(
    name,
    name + '.c',
    include_directories: include_directories('../../lib/include'),
    link_with: public_library,
    build_by_default: not get_option('tests').disabled(),
  )
endforeach
