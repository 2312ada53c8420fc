// Writes the default stage's ground to the G-buffer: an endless plane with a procedural pattern.
// Points on it, and the footprint of a pixel, are measured in the pattern's cells.
//
// Option IS_LAND: the pattern is fields and woods.
// Option IS_SEA: the pattern is waves. With neither option, it is a grid.
#include "camera.glsl"
#include "noise.glsl"
#include "surface.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

layout(std140) uniform GroundUniforms {
    vec2 origin_cell; // where the origin of frame space is in the pattern
    float height;     // in frame space
    float inverse_cell_size;
    float depth_scale; // the fraction of the depth buffer's range that clip-space 0 to 1 takes up
} ground;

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
    Surface surface;
    surface.color = color;
    surface.normal = vec3(0.0, 1.0, 0.0);
    surface.emissive = vec3(0.0);
    surface.roughness = 1.0;
    surface.metallic = 0.0;
    surface.specular = 0.0;
    surface.occlusion = 1.0;
    surface.is_unlit = false;
    surface.uses_frozen_camera = camera.is_frozen;
    return surface;
}

// Each level of the grid is ten times as coarse as the last, and shows only from so far away that
// its lines are thin.
Surface grid(vec2 point, vec2 footprint, float distance_cells) {
    const vec3 FLOOR_COLOR = vec3(0.15, 0.18, 0.225);
    const vec3 LINE_COLOR = vec3(0.42, 0.47, 0.54);
    float level = max(log2(distance_cells / 60.0) / log2(10.0), 0.0);
    float scale = pow(0.1, floor(level));
    float fine_weight = 1.0 - fract(level);
    float fine = line_coverage(point * scale, footprint * scale) * fine_weight;
    float coarse = line_coverage(point * scale * 0.1, footprint * scale * 0.1) *
                   (1.0 - 0.7 * fine_weight * fine_weight);
    return diffuse_surface(mix(FLOOR_COLOR, LINE_COLOR, max(fine, coarse)));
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
    vec2 slope = (0.2 * swell.xy + 0.3 * wave.xy + 0.25 * ripple.xy) * (1.0 + large.x);
    float foam = smoothstep(0.62, 0.8, swell.z + wave.z + 0.4 * ripple.z + 0.2 * large.x);
    vec3 water = WATER_COLOR * (1.0 + 0.5 * large.y + 0.5 * swell.w + 0.4 * wave.w);
    Surface surface = diffuse_surface(mix(water, FOAM_COLOR, foam));
    surface.normal = normalize(vec3(slope.x, 1.0, slope.y));
    // Waves that are too small to see make the water rougher.
    surface.roughness = 0.3 + 0.12 * clamp(footprint, 0.0, 1.0) + 0.5 * foam;
    surface.specular = 0.6;
    return surface;
}

void main() {
    vec3 ray_origin = ray_origin_at(gl_FragCoord.xy);
    vec3 ray_step = ray_step_at(gl_FragCoord.xy);
    float depth = (ground.height - ray_origin.y) / min(ray_step.y, -1e-9);
    vec4 position = vec4(ray_origin + ray_step * depth, 1.0);
    vec2 point = position.xz * ground.inverse_cell_size + ground.origin_cell;
    vec2 footprint = fwidth(point) + 1e-6;
    if (ray_step.y >= 0.0 || depth <= 0.0)
        discard;
#if defined(IS_SEA)
    Surface surface = sea(point, max_abs(footprint));
#elif defined(IS_LAND)
    Surface surface = land(point, max_abs(footprint));
#else
    Surface surface =
        grid(point, footprint, distance(ray_origin, position.xyz) * ground.inverse_cell_size);
#endif
    out_surface = pack_surface(surface, 0u);
    out_motion = motion_texel((camera.to_clip_change * position).xyw, gl_FragCoord.xy, depth);
    // Even the horizon must stay in front of the sky, which is at the far end of the range.
    vec4 clip = camera.to_clip * position;
    float far_end = 1.0 - ground.depth_scale;
    gl_FragDepth = far_end + ground.depth_scale * max(clip.z / clip.w, 1e-6 * far_end + 1e-30);
}
