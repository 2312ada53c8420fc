core_sources += files(
  'baked_curve.c', 'blend.c', 'bullet_time.c', 'camera.c', 'composition.c', 'context.c',
  'curve_filters.c', 'cutaway.c', 'file_camera.c', 'fixed_camera.c', 'follow_camera.c',
  'follower.c', 'game_camera.c', 'group_framing.c', 'heading.c', 'interest_points.c',
  'lens_controller.c', 'lock_on_camera.c', 'lock_targets.c', 'mounted_camera.c', 'obstruction.c',
  'partition.c', 'path_camera.c', 'path_spline.c', 'pool.c', 'prepared_shot.c', 'refit.c',
  'rig_camera.c', 'rig_simulation.c', 'segment.c', 'shake.c', 'split_screen.c', 'thirds_solver.c',
  'tracked_point.c', 'unwrapped_rotation.c', 'view_smoothing.c', 'voronoi_split.c',
  'wall_avoidance.c',
)
