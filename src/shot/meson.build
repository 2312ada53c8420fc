core_sources += files(
  'describe_page.c', 'describe_schema.c', 'dressing.c', 'events.c', 'front.c', 'hits.c', 'lut.c',
  'memo.c', 'overlays.c', 'pace.c', 'range.c', 'readers.c', 'reels.c', 'references.c', 'settings.c',
  'shot.c', 'shot_file.c', 'subject.c', 'timeline.c', 'warp.c',
)
