cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

needs = declare_dependency(dependencies: [core, cmocka], compile_args: [
  '-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE',
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DRETAKE_PROGRAM="@0@"'.format(retake.full_path()),
  '-DCIRCUIT_PROGRAM="\'@0@\'"'.format(circuit.full_path()),
])
support = static_library('support', 'support.c', 'studio.c', dependencies: needs)

suites = {
  'core': ['stk', 'feel', 'take', 'sample', 'log', 'model', 'shot', 'camera', 'cli'],
  'gl': ['blur', 'render', 'export'],
}
foreach suite, names : suites
  foreach name : names
    decoding = name == 'export' ? [dependency('libavformat'), dependency('libavcodec'),
                                   dependency('libavutil')] : []
    program = executable('test_' + name, 'test_@0@.c'.format(name), link_with: support,
                         dependencies: [needs, decoding])
    test(name, program, suite: suite, depends: [retake, circuit], timeout: 400)
  endforeach
endforeach
