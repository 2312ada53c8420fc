core_sources += files(
  'camera_file.c', 'camera_read.c', 'conventions.c', 'convert_axes.c', 'decompress.c', 'take_builder.c',
  'appearance.c', 'embankment.c', 'unsupported_formats.c', 'geo.c', 'ghost.c', 'gltf_scene.c', 'import.c',
  'truncated_line.c', 'log_keys.c', 'log_read.c', 'log_write.c', 'path_repair.c', 'spool.c', 'stand_ins.c',
  'take_builder_write.c', 'teleport.c', 'wildcard.c', 'unpack.c', 'zip_archive.c',
)
core_sources += files('mapping_names.c')
subdir('acmi')
subdir('stk')
subdir('table')
