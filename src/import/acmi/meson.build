core_sources += files(
  'acmi.c', 'airframes.c', 'cast.c', 'combat.c', 'last_line.c', 'lines.c', 'paths.c', 'read.c',
  'runs.c', 'terrain.c',
)
