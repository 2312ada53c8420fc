picture_sources += files(
  'bands.c', 'exposure.c', 'film.c', 'jitter.c', 'motion.c', 'print.c', 'rounds.c', 'shutter.c',
  'spread.c',
)
