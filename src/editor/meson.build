# What needs no window, and is tested without one.
editing_sources = files(
  'actions.c', 'worker.c', 'snapshot.c', 'document.c', 'editor.c', 'background_export.c', 'files.c', 'free_camera.c',
  'timeline_handles.c', 'tuning.c', 'preview.c', 'onion_skin.c', 'permission.c', 'picking.c', 'playhead.c', 'preview_worker.c',
  'autosave.c', 'review_mode.c', 'background_review.c', 'ab_comparison.c', 'file_watcher.c',
  'edit/beats.c', 'edit/camera.c', 'edit/clips.c', 'edit/direct.c', 'edit/items.c', 'edit/scope.c',
  'edit/settings.c',
)
editor_flags = ['-D_DEFAULT_SOURCE'] # for flock
editing = declare_dependency(dependencies: picture,
  link_with: static_library('editing', editing_sources, dependencies: picture, c_args: editor_flags))

wanted = get_option('editor')
window_needs = [dependency('sdl2', required: wanted, include_type: 'system'),
                dependency('imgui', version: ['>=1.86', '<1.93'], required: wanted, include_type: 'system'),
                dependency('fontconfig', required: wanted)]
has_editor = window_needs[0].found() and window_needs[1].found() and window_needs[2].found()
has_editor = has_editor and add_languages('cpp', native: false, required: wanted)
if not has_editor
  editor = declare_dependency(sources: files('../cli/no_play.c'))
  subdir_done()
endif

window_sources = files(
  'input.c', 'window.c',
  'ui/canvas.cpp', 'ui/controls.cpp', 'ui/events.cpp', 'ui/frame.cpp', 'ui/layout.cpp',
  'panels/toolbars.c', 'panels/file_browser.c', 'panels/timeline_curves.c', 'panels/workspace.c', 'panels/dialogs.c', 'panels/review_panel.c',
  'panels/setting_controls.c', 'panels/timeline_mouse.c', 'panels/guides.c', 'panels/inspector.c', 'panels/shortcut_list.c',
  'panels/review_tables.c', 'panels/timeline_plots.c', 'panels/status_bar.c', 'panels/timeline_panel.c', 'panels/viewport.c',
  'panels/welcome.c',
)
window = static_library('window', window_sources, dependencies: [editing, window_needs],
  c_args: editor_flags, cpp_args: ['-Wshadow', '-Wfloat-conversion', '-Wno-missing-field-initializers'],
  override_options: ['cpp_std=c++17'])
editor = declare_dependency(sources: files('../cli/play.c'), link_with: window,
                            dependencies: [editing, window_needs])
