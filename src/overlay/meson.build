picture_sources += files(
  'captions.c', 'inputs.c', 'overlay.c', 'pen.c', 'readouts.c', 'tags.c',
)
