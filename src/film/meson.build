picture_sources += files(
  'bands.c', 'exposure.c', 'film_renderer.c', 'jitter.c', 'motion.c', 'print.c', 'rounds.c', 'shutter.c',
  'side_by_side.c',
)
