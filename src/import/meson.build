core_sources += files(
  'appearance.c', 'camera_file.c', 'camera_read.c', 'conventions.c', 'convert_axes.c',
  'decompress.c', 'embankment.c', 'geo.c', 'ghost.c', 'gltf_scene.c', 'import.c', 'log_assets.c',
  'log_keys.c', 'log_read.c', 'log_write.c', 'mapping_names.c', 'path_repair.c', 'spool.c',
  'take_builder.c', 'take_builder_write.c', 'teleport.c', 'truncated_line.c', 'unpack.c',
  'unsupported_formats.c', 'wildcard.c', 'zip_archive.c',
)
subdir('acmi')
subdir('quake3')
subdir('stk')
subdir('table')
