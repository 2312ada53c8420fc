rendering_sources += files(
  'canvas.c', 'captions.c', 'feed.c', 'guides.c', 'inputs.c', 'name_tags.c', 'overlay.c',
  'readouts.c', 'titles.c', 'values.c',
)
