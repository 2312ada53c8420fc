fuzz_targets = ['take', 'log', 'shot', 'gltf', 'stk', 'quake3', 'acmi', 'table', 'camera', 'lut']
fuzz_harness = static_library('fuzz_harness', 'harness.c', 'mutate.c', 'replay.c', dependencies: rendering,
  c_args: [posix_args, '-DFUZZ_FIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures')])

foreach name : fuzz_targets
  # Every build compiles them, so that they are linted and keep up with the code.
  target = static_library('fuzz_' + name, name + '.c', dependencies: core)
  if get_option('fuzz')
    executable(name, link_whole: [target, fuzz_harness], dependencies: rendering,
               link_args: '-fsanitize=fuzzer')
  endif
endforeach
