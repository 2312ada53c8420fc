// Places an instance of a mesh, and passes on what material.glsl needs.
//
// Option IS_DEPTH_ONLY: only the position and the texture coordinates are passed on.
// Option HAS_EXTRA_UVS: the second and third sets of texture coordinates are passed on.
// Option HAS_TANGENTS: so are the tangents.
// Option IS_POINTS: the vertices are drawn as points.
#include "material_uniforms.glsl"
#include "mesh_instance.glsl"

invariant gl_Position;
out vec2 vertex_uv;
#ifndef IS_DEPTH_ONLY
out vec4 clip_change_and_depth; // as vertex_motion gives it
out vec4 vertex_color;
out vec3 vertex_normal;
#ifdef HAS_EXTRA_UVS
out vec4 vertex_extra_uvs;
#endif
#ifdef HAS_TANGENTS
out vec4 vertex_tangent;
#endif
#endif

void main() {
    vec4 local_point = vec4(current_position(), 1.0);
    vec4 point = vec4(local_point * instance_transform, 1.0);
    gl_Position = camera.to_clip * point;
    vertex_uv = uv * material.uv_scale + material.uv_offset;
#ifndef IS_DEPTH_ONLY
    clip_change_and_depth = vertex_motion(local_point, point);
    vertex_color = color * instance_color;
    vertex_normal = transform_normal(current_normal());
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
