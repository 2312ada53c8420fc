core_sources += files(
  'recorded_camera.c', 'curve.c', 'sample.c', 'take_file.c', 'take.c', 'row_visitor.c',
)
