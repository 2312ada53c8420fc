core_sources += files(
  'acmi.c', 'aircraft_names.c', 'classify.c', 'combat.c', 'entities.c', 'fields.c', 'last_line.c',
  'lines.c', 'object_properties.c', 'paths.c', 'read.c', 'runs.c', 'sounds.c', 'terrain.c',
  'wrecks.c',
)
