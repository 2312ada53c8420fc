cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

needs = declare_dependency(dependencies: [core, cmocka], compile_args: [
  '-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE',
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DRETAKE_PROGRAM="@0@"'.format(retake.full_path()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
])
support = static_library('support', 'support.c', 'drawing.c', 'skinned_model.c', 'views.c', 'scripted_game.c', 'review_report.c',
                         'importing.c', 'ffmpeg_tools.c', 'malformed.c', dependencies: needs)

golden = executable('golden', 'golden.c', dependencies: libretake)

suites = {
  'core': ['stk', 'record', 'verify', 'examples', 'feel_shake', 'feel_rig', 'os', 'take', 'sample', 'log', 'model', 'animated_models',
           'scene', 'lut', 'readout', 'shot', 'time', 'follow', 'camera_types', 'lock_on', 'framing', 'walls',
           'random_shots', 'cli', 'measure', 'findings', 'review', 'camera_files', 'table',
           'table_faults', 'flight', 'compatibility', 'input_limits', 'allowed_paths', 'director', 'many_clips', 'import_files',
           'difficult_subjects', 'active_set', 'path_scrub', 'table_cells', 'table_loggers', 'wildcard'],
  'gl': ['blur', 'ray_traced', 'effects', 'export', 'render', 'lighting', 'lens', 'overlay', 'page', 'interchange', 'engines',
         'split', 'output_formats', 'sound', 'join_and_resume', 'output_safety', 'extreme_scales',
         'post_process', 'depth_fallback', 'gl_driver'],
}
# Those that need OpenGL, and yet are quick enough to run under the sanitizers too.
sanitized_gl = ['effects', 'ray_traced', 'render', 'lighting', 'overlay', 'export', 'sound']

foreach suite, names : suites
  foreach name : names
    decoding = name == 'export' ? [dependency('libavformat'), dependency('libavcodec'),
                                   dependency('libavutil')] : []
    program = executable('test_' + name, 'test_@0@.c'.format(name), name == 'page' ? 'browser.c' : [],
                         link_with: support, dependencies: [needs, decoding, name == 'gl_driver' ? picture : []])
    test(name, program, suite: [suite, name in sanitized_gl ? 'sanitized_gl' : []],
         depends: [retake, examples, golden], timeout: 400,
         priority: suite == 'gl' or name == 'director' ? 1 : 0) # the long ones first
  endforeach
endforeach

headless_editor = static_library('headless_editor', 'headless_editor.c', link_with: support,
                                 dependencies: [needs, editing])
editor_suites = {'editing': 'core', 'editor_files': 'core', 'editor_review': 'core'}
editor_suites += has_editor ? {'window': 'gl'} : {}
foreach name, suite : editor_suites
  program = executable('test_' + name, 'test_@0@.c'.format(name), name == 'window' ? 'desktop.c' : [],
                       link_with: [headless_editor, support], dependencies: [needs, editing])
  test(name, program, suite: suite, depends: retake, timeout: 400,
         priority: suite == 'gl' ? 1 : 0) # the long ones first
endforeach
