core_sources += files(
  'curve.c', 'decode.c', 'recorded_camera.c', 'row_visitor.c', 'row_window.c', 'sample.c', 'take.c',
  'take_file.c',
)
