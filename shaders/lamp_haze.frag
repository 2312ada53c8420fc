// The light of lamps that fog scatters towards the camera, at a lower resolution than the picture.
#include "camera.glsl"
#include "fog.glsl"
#include "local_lights.glsl"

out vec4 out_color; // a term of a weighted sum

uniform sampler2D gbuffer_motion;

layout(std140) uniform LampHazeUniforms {
    float pixels_per_texel;
    float scattering; // of the light, in each metre
    float extinction; // in each metre
    float weight;
} haze;

const int SAMPLE_COUNT = 4;

// The samples are at even angles as the lamp sees them, so that each stands for the same share of
// its inverse square law.
vec3 scattered_light(LocalLight light, vec3 origin, vec3 direction, float distance) {
    float nearest = dot(light.position - origin, direction);
    vec3 to_nearest = origin + direction * nearest - light.position;
    float miss_squared = dot(to_nearest, to_nearest);
    float half_chord = sqrt(max(1.0 / light.inverse_range_squared - miss_squared, 0.0));
    vec2 ends = clamp(vec2(-half_chord, half_chord), -nearest, distance - nearest);
    if (ends.x >= ends.y)
        return vec3(0.0);
    float miss = sqrt(miss_squared + light.radius_squared);
    vec2 angles = atan(ends / miss);
    float sum = 0.0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        float along = miss * tan(mix(angles.x, angles.y, (float(i) + 0.5) / float(SAMPLE_COUNT)));
        vec3 offset = to_nearest + direction * along;
        sum +=
            light_window(light, offset) * exp(-haze.extinction * (length(offset) + along - ends.x));
    }
    float density = min(fog_densities(light.position.yy).x, 1.0);
    return light.color * (density * sum * (angles.y - angles.x) / (miss * float(SAMPLE_COUNT)));
}

void main() {
    vec2 pixel = min(gl_FragCoord.xy * haze.pixels_per_texel, camera.viewport_size - 0.5);
    vec3 origin = ray_origin_at(pixel);
    vec3 step = ray_step_at(pixel);
    float distance = min(texelFetch(gbuffer_motion, ivec2(pixel), 0).z, 1e9) * length(step);
    ivec2 entry = light_list_at(pixel);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS_PER_TILE; i++) {
        int index = texelFetch(tile_light_lists, entry + ivec2(i, 0), 0).x;
        if (index < 0)
            break;
        sum += scattered_light(load_light(index), origin, normalize(step), distance);
    }
    out_color = vec4(sum * haze.scattering, 1.0) * haze.weight;
}
