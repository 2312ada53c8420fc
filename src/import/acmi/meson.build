core_sources += files(
  'acmi.c', 'cast.c', 'combat.c', 'paths.c', 'read.c', 'terrain.c', 'unpack.c',
)
