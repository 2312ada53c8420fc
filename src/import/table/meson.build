core_sources += [logger_files, files(
  'cells.c', 'clock.c', 'feed.c', 'globe.c', 'layout.c', 'loggers.c', 'poses.c', 'roles.c',
  'rows.c', 'sheet.c', 'summary.c', 'table.c', 'titles.c', 'units.c',
)]
