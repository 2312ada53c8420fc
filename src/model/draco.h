// Decodes Draco meshes. It wraps that library's C++ interface for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

enum { DRACO_ERROR_SIZE = 128 };

// Returns NULL on failure, with the library's reason in `error`.
DracoMesh *draco_mesh_decode(const uint8_t *data, size_t size, char error[DRACO_ERROR_SIZE]);
void draco_mesh_destroy(DracoMesh *mesh);

size_t draco_mesh_vertex_count(const DracoMesh *mesh);
size_t draco_mesh_index_count(const DracoMesh *mesh); // 0 for a point cloud
void draco_mesh_read_indices(const DracoMesh *mesh, uint32_t *indices);

// For these two, `id` is the attribute's unique id. The count is 0 if there is no such attribute.
size_t draco_mesh_component_count(const DracoMesh *mesh, uint32_t id);
// Writes the attribute's components for each vertex. Integers are not normalised.
void draco_mesh_read_attribute(const DracoMesh *mesh, uint32_t id, float *values);

#ifdef __cplusplus
}
#endif
