// Moves the corners of particles and ribbons to where they are at a sub-frame's time, and lights
// them.
//
// Option HAS_SUN_SHADOWS: the sun's shadow maps are read.
// Option HAS_FOG: there is fog.
#include "camera.glsl"
#include "fog.glsl"
#include "sky_light.glsl"
#include "sun_shadows.glsl"

// These are the members of ParticleVertex, in src/scene/particle.h, four floats at a time.
layout(location = 0) in vec4 position_and_time;
layout(location = 1) in vec4 velocity_and_acceleration;
layout(location = 2) in vec4 stretch_and_angle;
layout(location = 3) in vec4 radius_growth_birth_death;
layout(location = 4) in vec4 albedo_and_opacity;
layout(location = 5) in vec4 emission_and_heat;
layout(location = 6) in vec4 lamp_light_and_erosion;
layout(location = 7) in vec4 corner_and_uv;

layout(std140) uniform ParticleUniforms {
    vec3 eye;
    float seconds; // of world time, since the centre of the shutter interval
    vec3 up;       // of a sprite that is not turned
    float shutter_seconds; // of world time, in a whole shutter interval
    float pixel_size;      // metres, where clip-space w is 1
} particles;

out vec4 clip_change_and_depth; // as in mesh.vert
out vec4 uv_and_age;            // z is the time since its birth, and w the time until its death
// The colours are premultiplied by the opacity, and dimmed by the fog.
out vec4 ambient_and_opacity;
out vec4 sunlight_and_erosion;
out vec4 glow_and_heat;
out vec4 to_sun_and_softness; // in the sprite's axes; and 1 / the depth over which it fades, or 0
out vec3 fog_color;

// A smaller particle is drawn at this size, and fainter.
const float MIN_RADIUS_PIXELS = 1.5;
// A sprite stands for a ball, and is drawn this many radii in front of its centre.
const float FRONT_RADII = 0.5;

// Draws a round sprite out along `stretch`, so that its long radius is the hypotenuse of the two.
vec3 stretch_offset(vec3 offset, vec3 stretch, vec3 to_eye, float radius) {
    vec3 across = stretch - to_eye * dot(stretch, to_eye);
    float long_radius = length(vec2(radius, length(across)));
    return offset + stretch * (dot(offset, across) / (radius * (long_radius + radius)));
}

// What is left of a sprite that is too small on screen, or so near that it would fill it.
float sprite_fade(float radius, float drawn_radius, float stretch, float distance) {
    float area = radius * length(vec2(radius, stretch));
    float drawn_area = drawn_radius * length(vec2(drawn_radius, stretch));
    float near_fade = camera.w_offset > 0.0 ? 1.0 : smoothstep(0.3, 1.4, distance / drawn_radius);
    return near_fade * area / drawn_area;
}

void set_colors(vec3 point, vec3 to_eye, float fade) {
    float fog_amount = 0.0;
    vec4 fogged = vec4(0.0, 0.0, 0.0, albedo_and_opacity.a * fade);
#ifdef HAS_FOG
    fog_amount = fog_between(particles.eye, point);
    fogged = apply_fog(fogged, fog_amount);
    fade *= fog_transmittance(fog_amount) * (1.0 - fog_amount * fog.fade);
#endif
    vec3 albedo = albedo_and_opacity.rgb * fade;
    vec3 ambient = ambient_light(point, safe_normalize(to_eye + vec3(0.0, 1.2, 0.0)));
    vec3 sunlight = lights.sun_color;
#ifdef HAS_SUN_SHADOWS
    sunlight *= sun_visibility(point, lights.to_sun);
#endif
    ambient_and_opacity = vec4(albedo * (ambient + lamp_light_and_erosion.rgb), fogged.a);
    sunlight_and_erosion = vec4(albedo * sunlight, lamp_light_and_erosion.w);
    glow_and_heat = vec4(emission_and_heat.rgb * fade, emission_and_heat.w);
    fog_color = fogged.rgb;
}

void main() {
    float seconds = particles.seconds - position_and_time.w;
    vec3 velocity =
        velocity_and_acceleration.xyz + vec3(0.0, velocity_and_acceleration.w * seconds, 0.0);
    vec3 centre =
        position_and_time.xyz + 0.5 * (velocity_and_acceleration.xyz + velocity) * seconds;
    float distance = distance(particles.eye, centre);
    vec3 to_eye =
        camera.w_offset > 0.0 ? -camera.depth_plane.xyz : safe_normalize(particles.eye - centre);
    vec3 right = safe_normalize(cross(particles.up, to_eye));
    float angle = stretch_and_angle.w;
    vec3 axis_x = right * cos(angle) + cross(to_eye, right) * sin(angle);
    mat3 axes = mat3(axis_x, cross(to_eye, axis_x), to_eye);

    vec4 point = vec4(centre, 1.0);
    float fade = 1.0;
    float front = 0.0;
    if (radius_growth_birth_death.x > 0.0) { // a ribbon has no radius
        float radius =
            max(radius_growth_birth_death.x + radius_growth_birth_death.y * seconds, 1e-9);
        float pixel_size = particles.pixel_size * clip_w(abs(dot(camera.depth_plane, point)));
        float drawn_radius = max(radius, MIN_RADIUS_PIXELS * pixel_size);
        point.xyz += stretch_offset(axes * vec3(corner_and_uv.xy * drawn_radius, 0.0),
                                    stretch_and_angle.xyz, to_eye, drawn_radius);
        fade = sprite_fade(radius, drawn_radius, length(cross(stretch_and_angle.xyz, to_eye)),
                           distance);
        front = FRONT_RADII * radius;
    }
    float depth = dot(camera.depth_plane, point);
    float pull = clamp(0.5 * depth, 0.0, front);
    gl_Position = camera.to_clip * point;
    vec4 pulled = camera.to_clip * (point - vec4(camera.depth_plane.xyz * pull, 0.0));
    if (pull > 0.0)
        gl_Position.z = pulled.z / pulled.w * gl_Position.w;
    vec4 clip_change = camera.to_clip_change * point +
                       camera.to_clip * vec4(velocity * particles.shutter_seconds, 0.0);
    clip_change_and_depth = vec4(clip_change.xyw, depth);
    vec2 ages = (particles.seconds - radius_growth_birth_death.zw) * vec2(1.0, -1.0);
    uv_and_age = vec4(corner_and_uv.zw, min(ages, 1e3));
    to_sun_and_softness = vec4(lights.to_sun * axes, front > 0.0 ? 0.5 / front : 0.0);
    set_colors(mix(centre, point.xyz, 0.5), to_eye, fade);
}
