// Draws the sky: a skybox, or a gradient with the sun in it.
//
// Option HAS_SKYBOX: the sky is a cube map.
// Option HAS_CLOUDS: the gradient has clouds in front of it.
// Option HAS_FOG: fog hides the sky near the horizon.
#include "common.glsl"
#include "fog.glsl"
#include "noise.glsl"

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_motion;

uniform samplerCube skybox;

// The sky is seen in perspective, even if the view is orthographic.
layout(std140) uniform SkyUniforms {
    mat4 to_clip_change; // as in CameraUniforms
    mat3 pixel_to_ray;   // from (pixel, 1) to a point at a depth of 1
    vec2 viewport_size;
    float coc; // the radius of the circle of confusion, in pixels
    vec3 zenith_color;
    vec3 horizon_color;
    vec3 nadir_color;
    vec3 to_sun;
    vec3 sun_color;
    float skybox_intensity;
    vec3 lightning;
    bool is_constant; // for a matte or a depth image: every channel gets `constant_value`
    float constant_value;
} sky;

vec3 gradient_with_sun(vec3 direction) {
    vec3 pole_color = mix(sky.nadir_color, sky.zenith_color, bvec3(direction.y > 0.0));
    vec3 color = mix(sky.horizon_color, pole_color, 1.0 - exp2(-6.0 * abs(direction.y)));
    float sun_angle_squared = dot(direction - sky.to_sun, direction - sky.to_sun);
    float halo = 0.012 / (sun_angle_squared + 0.02);
    float disc = 20.0 * clamp(6.0 - sun_angle_squared * 20000.0, 0.0, 1.0);
    return color + sky.sun_color * (halo + disc);
}

// High clouds, too far away to pass by, which show how the camera turns.
vec3 add_clouds(vec3 color, vec3 direction) {
    const mat2 NEXT_OCTAVE = mat2(1.7, 1.2, -1.2, 1.7);
    vec2 point = direction.xz / (abs(direction.y) + 0.12) * vec2(1.0, 1.7);
    float density = 0.0;
    for (float amplitude = 1.0; amplitude > 0.04; amplitude *= 0.52) {
        density += amplitude * value_noise(point, 1024).x;
        point = NEXT_OCTAVE * point;
    }
    float opacity = 0.85 * smoothstep(0.02, 0.55, density) * smoothstep(0.01, 0.15, direction.y);
    return mix(color, sky.horizon_color * 0.5 + sky.sun_color * 0.75, opacity);
}

void main() {
    vec3 ray = sky.pixel_to_ray * vec3(gl_FragCoord.xy, 1.0);
    vec3 direction = safe_normalize(ray);
#ifdef HAS_SKYBOX
    // The faces of an OpenGL cube map are laid out for left-handed axes.
    vec3 color = textureLod(skybox, ray * vec3(-1.0, 1.0, 1.0), 0.0).rgb * sky.skybox_intensity;
#else
    vec3 color = gradient_with_sun(direction);
#ifdef HAS_CLOUDS
    color = add_clouds(color, direction);
#endif
#endif
#ifdef HAS_FOG
    color = apply_fog(vec4(color, 1.0), fog_between(vec3(0.0), direction * 1e7)).rgb;
#endif
    color += sky.lightning * (0.4 + 4.0 * min(luminance(color), 0.3)); // clouds light up the most
    out_color = vec4(mix(color, vec3(sky.constant_value), bvec3(sky.is_constant)), 1.0);
    vec3 clip_change = (sky.to_clip_change * vec4(ray, 0.0)).xyw;
    vec2 ndc = 2.0 * gl_FragCoord.xy / sky.viewport_size - 1.0;
    vec2 velocity = 0.5 * sky.viewport_size * (clip_change.xy - ndc * clip_change.z);
    out_motion = vec4(velocity, SKY_DEPTH, sky.coc);
}
