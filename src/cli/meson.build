cli_sources = files(
  'allow.c', 'arguments.c', 'camera.c', 'describe.c', 'devices.c', 'direct.c', 'dump.c', 'export.c',
  'prepared_film.c', 'import.c', 'info.c', 'join.c', 'main.c', 'mapping.c', 'options.c',
  'progress.c', 'context.c', 'review.c', 'verify.c',
)
