core_sources += files(
  'camera_file.c', 'camera_read.c', 'conventions.c', 'convert.c', 'draft.c', 'dress.c', 'geo.c',
  'ghost.c', 'gltf_scene.c', 'import.c', 'log_keys.c', 'log_read.c', 'log_write.c', 'mend.c',
  'embankment.c', 'last_line.c', 'spool.c', 'stand_ins.c', 'teleport.c',
)
subdir('acmi')
subdir('stk')
subdir('table')
