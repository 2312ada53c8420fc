core_sources += files(
  'animation.c', 'detail.c', 'glb.c', 'gltf_accessor.c', 'gltf_figure.c', 'gltf_fixture.c',
  'gltf_material.c', 'gltf_mesh.c', 'gltf_omissions.c', 'gltf_pack.c', 'gltf_read.c',
  'gltf_write.c', 'gltf_write_look.c', 'gltf_write_mesh.c', 'image.c', 'loft.c', 'model.c',
  'shape.c',
)
