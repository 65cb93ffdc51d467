test_support = declare_dependency(
  link_with: static_library('support', 'fuzz/target.c', 'support/effects.c', dependencies: inner),
  include_directories: include_directories('.'),
  dependencies: inner,
)

if get_option('fuzzers')
  subdir('fuzz')
endif
