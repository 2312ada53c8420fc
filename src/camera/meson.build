core_sources += files(
  'blend.c', 'bullet.c', 'camera.c', 'clearance.c', 'compose.c', 'crew.c', 'division.c', 'driven.c',
  'file.c', 'filters.c', 'fixed.c', 'foci.c', 'follow.c', 'game.c', 'grid.c', 'heading.c',
  'lock_on.c', 'mark.c', 'mounted.c', 'optics.c', 'parting.c', 'path.c', 'points.c', 'pool.c',
  'refit.c', 'remedy.c', 'rig_run.c', 'route.c', 'shaker.c', 'shoot.c', 'spell.c', 'split.c',
  'steady.c', 'targets.c', 'thirds.c', 'trail.c', 'winding.c',
)
