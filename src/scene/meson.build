core_sources += files(
  'active_set.c', 'animated_instance.c', 'animation_playback.c', 'appearance.c',
  'appearance_playback.c', 'build.c', 'clouds.c', 'collision.c', 'default_stage.c',
  'deformer.c', 'effect_particles.c', 'effect_ribbons.c', 'effect_styles.c', 'effects.c',
  'environment.c', 'instantiate.c', 'motion_cues.c', 'noise.c', 'particle.c', 'path_samples.c',
  'precompute.c', 'prefab.c', 'scene.c', 'sky_lighting.c', 'skybox.c', 'sprite_atlas.c',
  'terrain.c', 'uv_transform.c', 'weather.c',
)
