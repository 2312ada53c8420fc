# tools/shader_bindings.py turns these into C. The build of src/render/ runs it.
shader_sources = files(
  'accumulate.frag', 'ambient_occlusion.frag', 'ambient_occlusion_blur.frag',
  'bloom_prefilter.frag', 'bloom_resample.frag', 'blur_gather.frag', 'blur_gather.glsl',
  'blur_gather.vert', 'blur_neighbour_max.frag', 'blur_tile_max.frag', 'blur_tile_summary.glsl',
  'brdf.glsl', 'camera.glsl', 'clear.frag', 'common.glsl', 'composite.frag', 'copy.frag',
  'decal.frag',
  'deferred_lighting.frag', 'fog.glsl', 'fullscreen.vert', 'gbuffer.frag', 'gbuffer_read.glsl',
  'grade.glsl', 'ground.frag', 'ground_patterns.glsl', 'lamp_haze.frag', 'lamp_haze_resolve.frag',
  'lamp_shadows.glsl', 'lighting.glsl', 'local_lights.glsl', 'lut.glsl', 'material.glsl',
  'material_uniforms.glsl', 'max_depth.frag', 'mesh.vert', 'noise.glsl', 'opaque_copy.glsl',
  'panorama.frag', 'particle.frag', 'particle.vert', 'reflection_mask.frag',
  'reflection_weight.glsl', 'reflections.frag', 'shadow_caster.frag',
  'sky.frag', 'sky_light.glsl', 'sun_shadows.glsl', 'surface.glsl', 'terrain.frag', 'terrain.vert',
  'tile.vert', 'tile_measures.frag', 'tile_sprite.glsl', 'tone_map.frag', 'transparent.frag',
  'unblurred_shadow.glsl',
)
