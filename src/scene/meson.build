core_sources += files(
  'bend.c', 'build.c', 'effects.c', 'environment.c', 'figure.c', 'finish.c', 'hull.c', 'kit.c',
  'living.c', 'playback.c', 'scene.c', 'sheet.c', 'skylight.c', 'solids.c', 'stage.c', 'summary.c',
)
