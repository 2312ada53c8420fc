// Options: MOVING BENT DEPTH_ONLY MAPPED
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 second_uv;
layout(location = 5) in vec3 later_position; // of a mesh that bends, at its next key
layout(location = 6) in vec3 later_normal;
// These are the instance's. A matrix's columns are the rows of a transform into frame space.
layout(location = 7) in vec4 tint;
layout(location = 8) in mat3x4 placing;
layout(location = 11) in mat3x4 placing_change; // in a shutter

uniform mat4 to_clip;
uniform mat4 to_clip_change;
uniform vec4 to_depth;
uniform vec4 crop;    // of the texture coordinates: a scale and a shift
uniform vec2 bending; // how far it is between its keys, and how many such stretches a shutter holds

invariant gl_Position;
out vec2 surface_uv;
#ifndef DEPTH_ONLY
out vec4 clip_change; // and the depth
out vec4 surface_color;
out vec3 surface_normal;
#ifdef MAPPED
out vec2 surface_second_uv;
#endif
#endif

void main() {
#ifdef BENT
    vec4 local = vec4(mix(position, later_position, bending.x), 1.0);
    vec3 facing = mix(normal, later_normal, bending.x);
#else
    vec4 local = vec4(position, 1.0);
    vec3 facing = normal;
#endif
    vec4 point = vec4(local * placing, 1.0);
    gl_Position = to_clip * point;
    surface_uv = uv * crop.xy + crop.zw;
#ifndef DEPTH_ONLY
    vec4 change = to_clip_change * point;
#ifdef MOVING
    change += to_clip * vec4(local * placing_change, 0.0);
#endif
#ifdef BENT
    change += to_clip * vec4(vec4((later_position - position) * bending.y, 0.0) * placing, 0.0);
#endif
    clip_change = vec4(change.xyw, dot(to_depth, point));
    surface_color = color * tint;
    // The inverse transpose, but for its size.
    mat3 rows = mat3(placing);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    surface_normal = unit(facing * cofactors) * sign(dot(rows[0], cofactors[0]));
#ifdef MAPPED
    surface_second_uv = second_uv * crop.xy + crop.zw;
#endif
#endif
}
