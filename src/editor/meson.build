# The part that needs no window, and is tested without one.
editing_sources = files(
  'ab_comparison.c', 'actions.c', 'autosave.c', 'background_export.c', 'background_review.c',
  'document.c', 'editor.c', 'file_watcher.c', 'files.c', 'film_time.c', 'free_camera.c',
  'permission.c', 'picking.c', 'playhead.c', 'preview.c', 'preview_client.c',
  'review_mode.c', 'snapshot.c', 'timeline_handles.c', 'tuning.c',
  'edit/camera.c', 'edit/clips.c', 'edit/direct.c', 'edit/lists.c', 'edit/scope.c',
  'edit/settings.c', 'edit/timed_items.c',
)
editing = declare_dependency(dependencies: rendering,
  link_with: static_library('editing', editing_sources, dependencies: rendering))

editor_option = get_option('editor')
window_dependencies = [
  dependency('sdl2', version: '>=2.24', required: editor_option, include_type: 'system'),
  dependency('imgui', version: ['>=1.86', '<1.93'], required: editor_option, include_type: 'system'),
]
has_editor = true
foreach window_dependency : window_dependencies
  has_editor = has_editor and window_dependency.found()
endforeach
if not has_editor
  editor = declare_dependency(sources: files('../cli/no_play.c'))
  subdir_done()
endif

window_sources = files(
  'input.c', 'window.c',
  'ui/canvas.cpp', 'ui/controls.cpp', 'ui/events.cpp', 'ui/frame.cpp', 'ui/layout.cpp',
  'panels/dialogs.c', 'panels/file_browser.c', 'panels/guides.c', 'panels/inspector.c',
  'panels/review_panel.c', 'panels/review_tables.c', 'panels/setting_controls.c',
  'panels/shortcut_list.c', 'panels/status_bar.c', 'panels/timeline_curves.c',
  'panels/timeline_mouse.c', 'panels/timeline_panel.c', 'panels/timeline_plots.c',
  'panels/toolbars.c', 'panels/viewport.c', 'panels/welcome.c', 'panels/workspace.c',
)
window = static_library('window', window_sources, dependencies: [editing, window_dependencies],
  cpp_args: ['-Wshadow', '-Wfloat-conversion', '-Wno-missing-field-initializers'],
  override_options: ['cpp_std=c++17'])
editor = declare_dependency(sources: files('../cli/play.c'), link_with: window,
                            dependencies: [editing, window_dependencies])
