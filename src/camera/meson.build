core_sources += files(
  'blend.c', 'bullet_time.c', 'camera.c', 'wall_avoidance.c', 'composition.c', 'context.c', 'partition.c', 'rig_camera.c',
  'file_camera.c', 'curve_filters.c', 'fixed_camera.c', 'group_framing.c', 'follow_camera.c', 'game_camera.c', 'baked_curve.c', 'heading.c',
  'lock_on_camera.c', 'tracked_point.c', 'mounted_camera.c', 'lens_controller.c', 'voronoi_split.c', 'path_camera.c', 'interest_points.c', 'pool.c',
  'refit.c', 'obstruction.c', 'rig_simulation.c', 'path_spline.c', 'shake.c', 'prepared_shot.c', 'segment.c', 'split_screen.c',
  'view_smoothing.c', 'lock_targets.c', 'thirds_solver.c', 'follower.c', 'unwrapped_rotation.c',
)
