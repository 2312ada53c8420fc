core_sources += files(
  'deformer.c', 'build.c', 'effects.c', 'environment.c', 'animated_instance.c', 'appearance.c', 'bvh.c', 'prefab.c',
  'active_set.c', 'animation_playback.c', 'scene.c', 'uv_transform.c', 'sky_lighting.c', 'collision.c', 'default_stage.c', 'precompute.c',
)
