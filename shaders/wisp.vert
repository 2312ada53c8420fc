// Particles and ribbons, as src/scene/effects.h describes them.
layout(location = 0) in vec4 birth;   // place and time
layout(location = 1) in vec4 course;  // velocity and lifetime
layout(location = 2) in vec4 outline; // corner, radius at birth and at death
layout(location = 3) in vec4 color;
layout(location = 4) in float lift;

uniform mat4 to_clip;
uniform mat4 to_clip_change;
uniform vec4 to_depth;
uniform mat3 eye_axes;
uniform vec3 clock; // world seconds since the frame's centre and in a shutter; metres in a pixel at w = 1

out vec4 clip_change; // and the depth
out vec4 wisp_color;
out vec3 wisp_place; // across it, and the share of its life that has passed

void main() {
    float age = clock.x - birth.w, share = age / course.w;
    vec3 velocity = course.xyz + vec3(0.0, lift * age, 0.0);
    vec4 point = vec4(birth.xyz + 0.5 * (course.xyz + velocity) * age, 1.0);
    float radius = mix(outline.z, outline.w, sqrt(clamp(share, 0.0, 1.0)));
    // What would be smaller than a pixel or two is that large, and fainter.
    float drawn = radius > 0.0 ? max(radius, 1.5 * clock.z * clip_w(dot(to_depth, point))) : 0.0;
    point.xyz += eye_axes * vec3(outline.xy * drawn, 0.0);
    gl_Position = to_clip * point;
    vec4 change = to_clip_change * point + to_clip * vec4(velocity * clock.y, 0.0);
    clip_change = vec4(change.xyw, dot(to_depth, point));
    wisp_color = radius > 0.0 ? color * (radius * radius / (drawn * drawn)) : color;
    wisp_place = vec3(outline.xy, share);
    if (radius > 0.0 && (share < 0.0 || share > 1.0))
        gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
