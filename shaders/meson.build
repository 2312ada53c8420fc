# tools/shader_bindings.py turns these into C. The build of src/render/ runs it.
shader_sources = files(
  'accumulate.frag', 'ambient_occlusion.frag', 'ambient_occlusion_blur.frag',
  'bloom_prefilter.frag', 'bloom_resample.frag', 'blur_gather.frag', 'blur_gather.glsl',
  'blur_gather.vert', 'blur_neighbour_max.frag', 'blur_tile_max.frag', 'blur_tile_summary.glsl',
  'camera.glsl', 'clear.frag', 'common.glsl', 'composite.frag', 'deferred_lighting.frag',
  'fog.glsl', 'fullscreen.vert', 'gbuffer.frag', 'ground.frag', 'lighting.glsl', 'lut.glsl',
  'material.glsl', 'material_uniforms.glsl', 'max_depth.frag', 'mesh.vert', 'noise.glsl',
  'particle.frag', 'particle.vert', 'shadow_caster.frag', 'sky.frag', 'sun_shadows.glsl',
  'surface.glsl', 'tile.vert', 'tile_measures.frag', 'tile_sprite.glsl', 'tone_map.frag',
  'transparent.frag', 'unblurred_shadow.glsl',
)
