subdir('page')
core_sources += files(
  'summary.c', 'findings.c', 'limits.c', 'review.c', 'write_csv.c', 'write_json.c', 'write_text.c',
)
picture_sources += files(
  'filmstrips.c', 'page.c', 'page_curves.c',
)
