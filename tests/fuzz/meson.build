foreach target : ['glest', 'txt', 'gamecrom', 'psys', 'cocos', 'pex', 'pixi', 'psjson', 'round-trip', 'g3d']
  executable(
    'fuzz-' + target,
    'entry.c',
    c_args: '-DFUZZ_TARGET="@0@"'.format(target),
    link_args: '-fsanitize=fuzzer',
    dependencies: test_support,
  )
endforeach
