core_sources += files(
  'automatic_camera.c', 'beats.c', 'clip_layout.c', 'decorations.c', 'default_range.c',
  'event_feed.c', 'events.c', 'file_references.c', 'forward_axis.c', 'layer.c', 'lut.c',
  'overlay_check.c', 'presence.c', 'recorded_look.c', 'replay_cache.c', 'result_cache.c',
  'settings.c', 'settings_markdown.c', 'settings_schema.c', 'settings_table.c', 'shot.c',
  'shot_file.c', 'subject.c', 'time_map.c', 'time_warp.c', 'timeline.c', 'titles.c',
  'transitions.c', 'trauma.c',
)
