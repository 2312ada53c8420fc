// Moves the corners of particles and ribbons to where they are at a sub-frame's time.
#include "camera.glsl"

// These are the members of ParticleVertex, in src/scene/effects.h. The locations are those of
// ParticleAttribute, in src/render/particles.c.
layout(location = 0) in vec4 position_and_birth;
layout(location = 1) in vec4 velocity_and_lifetime;
layout(location = 2) in vec4 corner_and_radii; // the radius at birth, and at death
layout(location = 3) in vec4 color;
layout(location = 4) in float upward_acceleration;

layout(std140) uniform ParticleUniforms {
    vec3 camera_right;
    float seconds; // of world time, since the centre of the shutter interval
    vec3 camera_up;
    float shutter_seconds; // of world time, in a whole shutter interval
    float pixel_size;      // metres, where clip-space w is 1
} particles;

out vec4 clip_change_and_depth; // as in mesh.vert
out vec4 vertex_color;
out vec3 corner_and_life; // z is the fraction of its life that has passed

// A smaller particle is drawn at this size, and fainter.
const float MIN_RADIUS_PIXELS = 1.5;
const vec4 OFF_SCREEN = vec4(2.0, 2.0, 0.0, 1.0);

void main() {
    vec2 corner = corner_and_radii.xy;
    vec3 start_velocity = velocity_and_lifetime.xyz;
    float age = particles.seconds - position_and_birth.w;
    float life = age / velocity_and_lifetime.w;
    vec3 velocity = start_velocity + vec3(0.0, upward_acceleration * age, 0.0);
    vec4 point = vec4(position_and_birth.xyz + 0.5 * (start_velocity + velocity) * age, 1.0);
    float radius = mix(corner_and_radii.z, corner_and_radii.w, sqrt(clamp(life, 0.0, 1.0)));
    bool is_billboard = radius > 0.0; // a ribbon has no radius
    float min_radius =
        MIN_RADIUS_PIXELS * particles.pixel_size * clip_w(dot(camera.depth_plane, point));
    float drawn_radius = is_billboard ? max(radius, min_radius) : 0.0;
    point.xyz += mat2x3(particles.camera_right, particles.camera_up) * (corner * drawn_radius);
    bool is_hidden = is_billboard && (life < 0.0 || life > 1.0);
    gl_Position = is_hidden ? OFF_SCREEN : camera.to_clip * point;
    vec4 clip_change = camera.to_clip_change * point +
                       camera.to_clip * vec4(velocity * particles.shutter_seconds, 0.0);
    clip_change_and_depth = vec4(clip_change.xyw, dot(camera.depth_plane, point));
    vertex_color = is_billboard ? color * (radius * radius / (drawn_radius * drawn_radius)) : color;
    corner_and_life = vec3(corner, life);
}
