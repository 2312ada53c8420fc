core_sources += files(
  'animation.c', 'bvh.c', 'draco.cpp', 'effect_keys.c', 'glb.c', 'gltf_accessor.c', 'gltf_animation.c',
  'gltf_decompress.c', 'gltf_instances.c', 'gltf_light_camera.c', 'gltf_material.c', 'gltf_mesh.c',
  'gltf_pack.c', 'gltf_read.c', 'gltf_stages_read.c', 'gltf_stages_write.c',
  'gltf_unsupported.c', 'gltf_write.c', 'gltf_write_material.c',
  'gltf_write_mesh.c', 'image.c', 'image_codec.c', 'image_ffmpeg.c', 'lod.c', 'loft.c', 'material.c',
  'model.c', 'shape.c', 'stages.c', 'stand_in_aircraft.c', 'stand_in_surface.c', 'stand_ins.c',
)
