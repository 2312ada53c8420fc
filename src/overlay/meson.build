picture_sources += files(
  'captions.c', 'inputs.c', 'overlay.c', 'canvas.c', 'readouts.c', 'tags.c',
)
