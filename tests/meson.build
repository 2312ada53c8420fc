# Unlike src/, the tests may call the system directly.
if on_windows
  posix_args = ['-I' + meson.current_source_dir() / 'wine'] # for the POSIX headers that MinGW lacks
  system_sources = files('wine/posix_windows.c', 'wine/system_windows.c')
else
  posix_args = ['-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE']
  system_sources = files('system_posix.c')
  subdir('bench')
  subdir('fuzz')
endif

cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# gold links these many programs in a third of the time. What is shipped keeps the default linker.
fast_linker = on_windows ? [] : cc.get_supported_link_arguments('-fuse-ld=gold')
test_deps = declare_dependency(dependencies: [core, cmocka], link_args: fast_linker, compile_args: [
  posix_args,
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DRETAKE_PROGRAM="@0@"'.format(retake.full_path()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
])
support = static_library('support', dependencies: test_deps, sources: [
  'drawing.c', 'ffmpeg_tools.c', 'importing.c', 'malformed.c', 'quake3_files.c', 'review_report.c',
  'scripted_game.c', 'skinned_model.c', 'sounds.c', 'support.c', 'views.c', system_sources,
])
golden = executable('golden', 'golden.c', dependencies: libretake)

# These drive other programs, as wine/skips.txt says.
linux_programs = ['engines', 'page'] + (has_editor ? ['window'] : [])
# Each name stands for test_NAME.c. The suite `core` needs no OpenGL.
suites = {
  'core': [
    'active_set', 'allowed_paths', 'animated_models', 'beats', 'camera_files', 'camera_types', 'cli',
    'compatibility', 'difficult_subjects', 'director', 'editing', 'editor_files',
    'editor_review', 'editor_sound', 'examples', 'feel_rig', 'feel_shake', 'findings', 'flight', 'follow',
    'framing', 'game_sound', 'gl_device', 'gltf_extensions', 'import_files',
    'input_limits', 'lock_on', 'log', 'lut', 'many_clips',
    'measure', 'model', 'montage', 'os', 'path_scrub', 'quake3', 'random_shots',
    'readout', 'record', 'review',
    'sample', 'scene', 'shot', 'stk', 'table', 'table_cells', 'table_faults', 'table_loggers', 'take',
    'terrain', 'time', 'verify', 'walls', 'wildcard', 'windows_habits',
  ] + (on_windows ? ['os_windows'] : []),
  'gl': [
    'appearance', 'blur', 'depth_fallback', 'effects', 'environment', 'export', 'extreme_scales',
    'gl_driver', 'grading', 'interchange', 'jobs', 'join_and_resume', 'lens', 'lighting',
    'materials', 'openarena', 'output_formats', 'output_safety', 'overlay', 'panorama', 'particles',
    'post_process', 'preview', 'quake3_look', 'ray_traced', 'render', 'self_test', 'sound', 'split',
    'stk_look', 'transitions', 'uniform_forwarding',
  ] + (on_windows ? [] : linux_programs),
}
# Those that need OpenGL, and yet are quick enough to run under the sanitizers too.
sanitized_gl = ['effects', 'export', 'lighting', 'overlay', 'preview', 'ray_traced', 'render',
                'sound']

headless_editor = declare_dependency(dependencies: editing, link_with: static_library(
  'headless_editor', 'headless_editor.c', link_with: support, dependencies: [test_deps, editing]))
extra_deps = {
  'editing': headless_editor,
  'editor_files': headless_editor,
  'editor_review': headless_editor,
  'editor_sound': headless_editor,
  'export': [dependency('libavformat'), dependency('libavcodec'), dependency('libavutil')],
  'game_sound': rendering,
  'gl_device': rendering,
  'gl_driver': rendering,
  'jobs': rendering,
  'montage': headless_editor,
  'page': declare_dependency(sources: files('browser.c')),
  'preview': editing,
  'self_test': rendering,
  'window': [headless_editor, declare_dependency(sources: files('desktop.c'))],
}

test_environment = {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'leak-suppressions.txt'),
  # The sanitizer guesses the bounds of a loaded library's thread-local storage from its address.
  # Some addresses mislead it, and the leak check then crashes.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
}

foreach suite, names : suites
  foreach name : names
    program = executable('test_' + name, 'test_@0@.c'.format(name), link_with: support,
                         dependencies: [test_deps, windows_program, extra_deps.get(name, [])])
    test(name, program, suite: [suite, name in sanitized_gl ? 'sanitized_gl' : []],
         depends: [retake, examples, golden], timeout: 400, env: test_environment,
         priority: suite == 'gl' or name == 'director' ? 1 : 0) # the long ones first
  endforeach
endforeach
