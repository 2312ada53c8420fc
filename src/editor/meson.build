# The part that needs no window, and is tested without one.
editing_sources = files(
  'ab_comparison.c', 'actions.c', 'added_files.c', 'audio_player.c', 'autosave.c',
  'background_export.c', 'background_review.c', 'beat_taps.c', 'document.c', 'editor.c',
  'export_choices.c', 'file_watcher.c', 'files.c', 'film_time.c', 'free_camera.c', 'key_channels.c',
  'keymap.c', 'music.c', 'permission.c', 'picking.c', 'playhead.c', 'preview.c', 'preview_client.c',
  'review_mode.c', 'snapshot.c', 'source_viewer.c', 'thumbnails.c', 'timeline_handles.c',
  'tuning.c', 'typed_value.c',
  'actions/adding.c', 'actions/editing.c', 'actions/music.c', 'actions/playing.c',
  'actions/viewing.c',
  'edit/camera.c', 'edit/camera_keys.c', 'edit/clip_timing.c', 'edit/clips.c', 'edit/direct.c',
  'edit/lists.c', 'edit/music.c', 'edit/new_clip.c', 'edit/retiming.c', 'edit/scope.c',
  'edit/settings.c', 'edit/timed_items.c', 'edit/titles.c', 'edit/trim.c',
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
  'audio_device.c', 'input.c', 'window.c',
  'ui/canvas.cpp', 'ui/controls.cpp', 'ui/events.cpp', 'ui/frame.cpp', 'ui/layout.cpp',
  'panels/bin_panel.c', 'panels/curve_editor.c', 'panels/dialog_parts.c', 'panels/dialogs.c',
  'panels/export_dialog.c', 'panels/file_browser.c', 'panels/guides.c', 'panels/inspector.c',
  'panels/key_gizmo.c', 'panels/review_panel.c', 'panels/review_tables.c',
  'panels/setting_choosers.c', 'panels/setting_controls.c', 'panels/shortcut_list.c',
  'panels/status_bar.c', 'panels/timeline_clips.c', 'panels/timeline_curves.c',
  'panels/timeline_drags.c', 'panels/timeline_events.c', 'panels/timeline_items.c',
  'panels/timeline_mouse.c', 'panels/timeline_music.c', 'panels/timeline_panel.c',
  'panels/timeline_players.c', 'panels/timeline_plots.c', 'panels/title_gizmo.c',
  'panels/toolbars.c', 'panels/viewport.c', 'panels/welcome.c', 'panels/workspace.c',
  'panels/world_drawing.c',
)
window = static_library('window', window_sources, dependencies: [editing, window_dependencies],
  cpp_args: ['-Wshadow', '-Wfloat-conversion', '-Wno-missing-field-initializers'],
  override_options: ['cpp_std=c++17'])
editor = declare_dependency(sources: files('../cli/play.c'), link_with: window,
                            dependencies: [editing, window_dependencies])
