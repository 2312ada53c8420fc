core_sources += files(
  'color.c', 'embedded.c', 'file.c', 'geometry.c', 'json.c', 'memory.c', 'places.c', 'schema.c',
  'shell.c',
)
