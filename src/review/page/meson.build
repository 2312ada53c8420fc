page_files = custom_target('page_files', output: 'page_files.c',
  input: ['review.html', 'review.css', 'common.js', 'plots.js', 'charts.js', 'findings.js', 'figures.js',
          'main.js'],
  command: [embed, '@OUTPUT@', '@INPUT@'])
