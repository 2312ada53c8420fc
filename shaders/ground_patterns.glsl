// The procedural surfaces of the default stage. Points on them, and the footprint of a pixel, are
// measured in the pattern's cells.
#include "camera.glsl"
#include "noise.glsl"
#include "surface.glsl"

// On land and at sea a cell is 10 m wide, and the pattern repeats after this many.
const float PERIOD = 16384.0;

// The fraction of a pixel that is covered by lines one cell apart.
float line_coverage(vec2 point, vec2 footprint) {
    const float LINE_WIDTH = 0.024;
    vec2 from_line = abs(fract(point + 0.5) - 0.5);
    vec2 drawn_width = max(footprint, LINE_WIDTH);
    vec2 coverage = clamp((0.5 * (drawn_width + footprint) - from_line) / footprint, 0.0, 1.0) *
                    LINE_WIDTH / drawn_width;
    coverage = mix(coverage, vec2(LINE_WIDTH), clamp(4.0 * footprint - 1.0, 0.0, 1.0));
    return max(coverage.x, coverage.y);
}

Surface diffuse_surface(vec3 color) {
    Surface surface = matte_surface(color, vec3(0.0, 1.0, 0.0));
    surface.uses_frozen_camera = camera.is_frozen;
    return surface;
}

// Noise with features about 2^level cells across, which fades as pixels grow too large to show it.
// Each level's lattice is rotated by a matrix of whole numbers, so that the pattern still repeats.
vec4 noise_octave(vec2 point, float footprint, int level) {
    float scale = exp2(float(-level));
    mat2 rotation = (level & 1) == 0 ? mat2(2.0, 1.0, -1.0, 2.0) : mat2(1.0, 2.0, -2.0, 1.0);
    return value_noise(rotation * point * scale * 0.5, int(PERIOD * scale * 0.5)) *
           clamp(1.5 - 2.0 * footprint * scale, 0.0, 1.0);
}

Surface land(vec2 point, float footprint) {
    const float FIELD_SIZE = 32.0;
    const vec3 MEAN_CROP_COLOR = vec3(0.14, 0.17, 0.058);
    const vec3 WOOD_COLOR = vec3(0.022, 0.05, 0.022);
    vec4 large = noise_octave(point, footprint, 9);
    vec4 medium = noise_octave(point, footprint, 7);
    vec4 small = noise_octave(point, footprint, 4);
    vec4 fine = noise_octave(point, footprint, 1) + noise_octave(point, footprint, -2) * 0.7;
    // Fields lie in wandering strips, and each strip is cut into lengths of its own.
    vec2 field_point =
        mat2(1.0, 1.0, -1.0, 1.0) * point / FIELD_SIZE + 2.5 * large.xy + 0.5 * medium.xy;
    vec4 strip_hash = hash_cell(vec2(0.0, floor(field_point.y)), int(PERIOD / FIELD_SIZE));
    field_point.x = field_point.x * (strip_hash.x < 0.5 ? 1.0 : 0.5) + strip_hash.y;
    vec4 field_hash = hash_cell(floor(field_point), int(PERIOD / FIELD_SIZE) / 2);
    vec3 green = mix(vec3(0.075, 0.13, 0.035), vec3(0.17, 0.21, 0.06), field_hash.x);
    vec3 brown = mix(vec3(0.34, 0.28, 0.11), vec3(0.17, 0.12, 0.07), field_hash.z);
    vec3 crop = field_hash.y > 0.62 ? brown : green;
    crop = mix(crop, MEAN_CROP_COLOR, clamp(2.0 * footprint / FIELD_SIZE - 0.3, 0.0, 1.0));
    float hedge = line_coverage(field_point, vec2(1.5 * footprint / FIELD_SIZE + 1e-5));
    float edge_width = 0.01 + 0.004 * footprint;
    float wood_noise = large.z + 0.7 * medium.z + 0.2 * small.z + 0.03 * fine.z - 0.16;
    float wood = smoothstep(-edge_width, edge_width, wood_noise);
    wood = max(wood, hedge * smoothstep(-0.3, 0.0, small.w));
    vec3 color = mix(crop * (1.0 + 0.2 * small.x + 0.22 * fine.x),
                     WOOD_COLOR * (1.0 + 0.5 * small.y + 0.9 * fine.y), wood);
    return diffuse_surface(color * (1.0 + 0.5 * large.w));
}

Surface sea(vec2 point, float footprint) {
    const vec3 WATER_COLOR = vec3(0.008, 0.05, 0.1);
    const vec3 FOAM_COLOR = vec3(0.7);
    vec4 large = noise_octave(point, footprint, 8) + 0.6 * noise_octave(point, footprint, 5);
    vec4 swell = noise_octave(point * vec2(1.0, 2.0), 2.0 * footprint, 3);
    vec4 wave = noise_octave(point * vec2(1.0, 2.0), 2.0 * footprint, 0);
    vec4 ripple = noise_octave(point, footprint, -3);
    vec2 slope = (0.09 * swell.xy + 0.22 * wave.xy + 0.25 * ripple.xy) * (1.0 + large.x);
    float foam = smoothstep(0.62, 0.8, swell.z + wave.z + 0.4 * ripple.z + 0.2 * large.x);
    vec3 water = WATER_COLOR * (1.0 + 0.5 * large.y + 0.5 * swell.w + 0.4 * wave.w);
    Surface surface = diffuse_surface(mix(water, FOAM_COLOR, foam));
    surface.normal = normalize(vec3(slope.x, 1.0, slope.y));
    // Waves that are too small to see make the water rougher.
    surface.roughness = 0.3 + 0.12 * clamp(footprint, 0.0, 1.0) + 0.5 * foam;
    surface.specular = 0.6;
    return surface;
}

