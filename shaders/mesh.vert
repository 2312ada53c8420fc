// Places an instance of a mesh, and finds how its vertices move on screen.
//
// Option IS_MOVING: the instance's transform changes during the shutter interval.
// Option IS_DEFORMED: the vertices are interpolated between two keyframes.
// Option IS_DEPTH_ONLY: only the position and the texture coordinates are passed on.
// Option HAS_EXTRA_UVS: the second and third sets of texture coordinates are passed on.
// Option HAS_TANGENTS: so are the tangents.
// Option IS_POINTS: the vertices are drawn as points.
#include "camera.glsl"
#include "material_uniforms.glsl"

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

invariant gl_Position;
out vec2 vertex_uv;
#ifndef IS_DEPTH_ONLY
out vec4 clip_change_and_depth; // the change of clip-space x, y and w in a shutter interval; depth
out vec4 vertex_color;
out vec3 vertex_normal;
#ifdef HAS_EXTRA_UVS
out vec4 vertex_extra_uvs;
#endif
#ifdef HAS_TANGENTS
out vec4 vertex_tangent;
#endif
#endif

// The matrix of cofactors is the inverse transpose, apart from its scale.
vec3 transform_normal(vec3 local_normal) {
    mat3 rows = mat3(instance_transform);
    mat3 cofactors =
        mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return safe_normalize(local_normal * cofactors) * sign(dot(rows[0], cofactors[0]));
}

void main() {
#ifdef IS_DEFORMED
    vec4 local_point = vec4(mix(position, next_position, deformation.blend), 1.0);
    vec3 local_normal = mix(normal, next_normal, deformation.blend);
#else
    vec4 local_point = vec4(position, 1.0);
    vec3 local_normal = normal;
#endif
    vec4 point = vec4(local_point * instance_transform, 1.0);
    gl_Position = camera.to_clip * point;
    vertex_uv = uv * material.uv_scale + material.uv_offset;
#ifndef IS_DEPTH_ONLY
    vec4 clip_change = camera.to_clip_change * point;
#ifdef IS_MOVING
    clip_change += camera.to_clip * vec4(local_point * instance_transform_change, 0.0);
#endif
#ifdef IS_DEFORMED
    vec4 local_change = vec4((next_position - position) * deformation.blend_per_shutter, 0.0);
    clip_change += camera.to_clip * vec4(local_change * instance_transform, 0.0);
#endif
    clip_change_and_depth = vec4(clip_change.xyw, dot(camera.depth_plane, point));
    vertex_color = color * instance_color;
    vertex_normal = transform_normal(local_normal);
#ifdef HAS_EXTRA_UVS
    vertex_extra_uvs = vec4(second_uv, third_uv) * material.uv_scale.xyxy + material.uv_offset.xyxy;
#endif
#ifdef HAS_TANGENTS
    vertex_tangent = vec4(vec4(tangent.xyz, 0.0) * instance_transform,
                          tangent.w * sign(determinant(mat3(instance_transform))));
#endif
#ifdef IS_POINTS
    gl_PointSize = material.point_size;
#endif
#endif
}
