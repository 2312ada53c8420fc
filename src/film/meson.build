rendering_sources += files(
  'bands.c', 'body_flags.c', 'film_renderer.c', 'frame_finisher.c', 'jitter.c', 'onion_skin.c',
  'pixel_ops.c', 'round_planner.c', 'scene_sampler.c', 'screen_motion.c', 'shutter_slices.c',
  'side_by_side.c', 'sub_frames.c', 'tile_error.c', 'tile_estimates.c', 'transition_mix.c',
)
