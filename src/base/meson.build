core_sources += files(
  'color.c', 'embedded.c', 'file.c', 'geometry.c', 'inputs.c', 'json.c', 'memory.c', 'output.c',
  'place_list.c', 'places.c', 'remembered.c', 'schema.c', 'shell.c', 'statistics.c',
  'temporary.c', 'text.c',
)
