core_sources += files(
  'color.c', 'embedded.c', 'encoding.c', 'geometry.c', 'json.c', 'memory.c', 'sort.c',
  'statistics.c',
)
