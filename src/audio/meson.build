rendering_sources += files(
  'drone.c', 'game_track.c', 'limiter.c', 'mix.c', 'music_track.c', 'recorded_voices.c',
  'shot_voices.c', 'spatializer.c', 'voices.c',
)
