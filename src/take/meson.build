core_sources += files(
  'cameras.c', 'curve.c', 'sample.c', 'scrub.c', 'scrub_asset.c', 'store.c', 'take.c', 'visit.c',
)
