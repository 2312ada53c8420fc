subdir('page')
core_sources += files(
  'finding_text.c', 'findings.c', 'limits.c', 'report_json.c', 'review.c', 'summary.c',
  'write_csv.c', 'write_json.c', 'write_text.c',
)
rendering_sources += files('filmstrips.c', 'page.c', 'page_curves.c')
