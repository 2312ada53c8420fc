// Writes the default stage's ground to the G-buffer: an endless plane with a procedural pattern.
//
// Option IS_LAND: the pattern is fields and woods.
// Option IS_SEA: the pattern is waves. With neither option, it is a grid.
#include "ground_patterns.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

layout(std140) uniform GroundUniforms {
    vec2 origin_cell; // where the origin of frame space is in the pattern
    float height;     // in frame space
    float inverse_cell_size;
    float depth_scale; // the fraction of the depth buffer's range that clip-space 0 to 1 takes up
} ground;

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
