picture_sources += files(
  'camera_table.c', 'fingerprint.c', 'frames.c', 'keys.c', 'leftovers.c', 'limiter.c', 'mix.c',
  'press.c', 'rehearsal.c', 'relay.c', 'replica.c', 'scene_file.c', 'sheet.c',
)
