rendering_sources += files(
  'event_sounds.c', 'limiter.c', 'mix.c', 'music.c',
)
