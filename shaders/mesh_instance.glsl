// The vertex inputs of an instance of a mesh, and how its vertices move on screen.
//
// Option IS_MOVING: the instance's transform changes during the shutter interval.
// Option IS_DEFORMED: the vertices are interpolated between two keyframes.
#include "camera.glsl"

// The locations are those of MeshAttribute, in src/render/mesh_cache.h.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 second_uv;
layout(location = 5) in vec3 next_position; // of a deformed mesh, at its next keyframe
layout(location = 6) in vec3 next_normal;
// A matrix's columns are the rows of a transform into frame space, so it goes on a vector's right.
layout(location = 7) in vec4 instance_color;
layout(location = 8) in mat3x4 instance_transform;
layout(location = 11) in mat3x4 instance_transform_change; // in a whole shutter interval
layout(location = 14) in vec4 tangent;
layout(location = 15) in vec2 third_uv;

#ifdef IS_DEFORMED
layout(std140) uniform DeformationUniforms {
    float blend;             // 0 at this keyframe, and 1 at the next
    float blend_per_shutter; // how much `blend` changes in a whole shutter interval
} deformation;
#endif

// These two are in the mesh's space.
vec3 current_position() {
#ifdef IS_DEFORMED
    return mix(position, next_position, deformation.blend);
#else
    return position;
#endif
}

vec3 current_normal() {
#ifdef IS_DEFORMED
    return mix(normal, next_normal, deformation.blend);
#else
    return normal;
#endif
}

// The matrix of cofactors is the inverse transpose, apart from its scale.
vec3 transform_normal(vec3 local_normal) {
    mat3 rows = mat3(instance_transform);
    mat3 cofactors =
        mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return safe_normalize(local_normal * cofactors) * sign(dot(rows[0], cofactors[0]));
}

// The change of a vertex's clip-space x, y and w in a shutter interval, and its depth. `point` is
// in frame space.
vec4 vertex_motion(vec4 local_point, vec4 point) {
    vec4 clip_change = camera.to_clip_change * point;
#ifdef IS_MOVING
    clip_change += camera.to_clip * vec4(local_point * instance_transform_change, 0.0);
#endif
#ifdef IS_DEFORMED
    vec4 local_change = vec4((next_position - position) * deformation.blend_per_shutter, 0.0);
    clip_change += camera.to_clip * vec4(local_change * instance_transform, 0.0);
#endif
    return vec4(clip_change.xyw, dot(camera.depth_plane, point));
}
