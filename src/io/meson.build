core_sources += files(
  'allowed_paths.c', 'input_files.c', 'json_file.c', 'output.c', 'partial_file.c', 'path_set.c',
  'read.c', 'remembered_paths.c', 'setting_values.c', 'settings_json.c',
)
