core_sources += files(
  'cameras.c', 'curve.c', 'sample.c', 'store.c', 'take.c', 'visit.c',
)
