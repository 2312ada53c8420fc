subdir('glad')

picture_sources += files(
  'batches.c', '../os/gl_context.c', 'develop.c', 'gather.c', 'hiding.c', 'keep.c', 'lamps.c', 'lighting.c',
  'meshes.c', 'window_gl.c', 'program.c', 'projection.c', 'region.c', 'renderer.c', 'shadows.c', 'sky.c',
  'smear.c', 'stock.c', 'surfaces.c', 'sweep.c', 'target.c', 'tray.c', 'wisps.c',
)
