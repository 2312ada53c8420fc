cli_sources = files(
  'allow.c', 'arguments.c', 'beats.c', 'camera.c', 'context.c', 'describe.c', 'devices.c',
  'direct.c', 'dump.c', 'export.c', 'import.c', 'info.c', 'join.c', 'main.c', 'mapping.c',
  'options.c', 'prepared_film.c', 'progress.c', 'render_worker.c', 'review.c', 'verify.c',
)
