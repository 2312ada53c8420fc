picture_sources += files(
  'limiter.c', 'mix.c',
)
