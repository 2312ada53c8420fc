# What GLib and ISO C cannot do alike on every system is in the files named *_posix.c.
core_sources += files(
  'clock.c', 'environment.c', 'file.c', 'path.c', 'thread.c',
  'file_posix.c', 'interrupt_posix.c', 'lock_posix.c', 'path_posix.c', 'process_posix.c',
  'program_posix.c', 'resources_posix.c', 'shared_file_posix.c', 'shared_memory_posix.c',
  'shell_posix.c',
)
core_sources += files('data_folders_posix.c', 'gl_device.c')
