subdir('glad')

shader_bindings = custom_target('shader_bindings', input: shader_sources,
  output: ['shader_bindings.h', 'shader_bindings.c'],
  command: [python, files('../../tools/shader_bindings.py'), '--output', '@OUTPUT@', '@INPUT@'])

rendering_sources += files(
  'accumulator.c', 'ambient_occlusion.c', 'backdrop.c', 'bloom.c', 'compositor.c', 'decals.c',
  'deferred_lighting.c', 'draw_list.c', 'environment_textures.c', 'fog.c', 'frame_parts.c',
  'framebuffer.c', 'frustum.c', 'geometry_passes.c', 'gpu.c', 'lamp_haze.c', 'lamp_shadows.c',
  'lighting.c', 'local_lights.c', 'lut_textures.c', 'material_table.c', 'mesh_batcher.c',
  'mesh_cache.c', 'motion_blur.c', 'occlusion_culling.c', 'particle_draws.c', 'particles.c',
  'post_process.c', 'projection.c', 'readback.c', 'reflections.c', 'renderer.c', 'scene_targets.c',
  'shader_cache.c', 'shadow_casters.c', 'staged_draws.c', 'sun_shadows.c', 'terrain_mesh.c',
  'texture.c', 'texture_cache.c', 'tile_region.c', 'tiles.c', 'view.c', 'window_gl.c',
)
