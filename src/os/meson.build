core_sources += files(
  'shell.c',
)
