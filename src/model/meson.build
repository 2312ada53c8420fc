core_sources += files(
  'animation.c', 'lod.c', 'glb.c', 'gltf_accessor.c', 'gltf_animation.c', 'gltf_light_camera.c',
  'gltf_material.c', 'gltf_mesh.c', 'gltf_unsupported.c', 'gltf_pack.c', 'gltf_read.c',
  'gltf_write.c', 'gltf_write_material.c', 'gltf_write_mesh.c', 'image.c', 'image_codec.c', 'loft.c', 'model.c',
  'shape.c',
)
