core_sources += files(
  'account.c', 'cells.c', 'columns.c', 'feed.c', 'globe.c', 'groups.c', 'heading.c', 'loggers.c',
  'rows.c', 'sheet.c', 'survey.c', 'table.c', 'titles.c', 'units.c',
)
