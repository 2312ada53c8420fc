core_sources += [logger_files, files(
  'cells.c', 'clock.c', 'clock_text.c', 'csv_file.c', 'geographic.c', 'keyframes.c', 'layout.c',
  'layout_checks.c', 'loggers.c', 'roles.c', 'rows.c', 'stand_in_guess.c', 'statistics.c',
  'streams.c', 'summary.c', 'table.c', 'titles.c', 'units.c', 'words.c',
)]
