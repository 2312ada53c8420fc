core_sources += files(
  'camera_file.c', 'camera_read.c', 'conventions.c', 'convert.c', 'decompress.c', 'draft.c',
  'dress.c', 'embankment.c', 'foreign.c', 'geo.c', 'ghost.c', 'gltf_scene.c', 'import.c',
  'last_line.c', 'log_keys.c', 'log_read.c', 'log_write.c', 'mend.c', 'spool.c', 'stand_ins.c',
  'teleport.c', 'unpack.c', 'zip_archive.c',
)
subdir('acmi')
subdir('stk')
subdir('table')
