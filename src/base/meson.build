core_sources += files(
  'color.c', 'embedded.c', 'encoding.c', 'geometry.c', 'json.c', 'memory.c', 'statistics.c',
)
