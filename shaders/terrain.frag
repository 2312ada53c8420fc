// Writes the default stage's terrain to the G-buffer: sea, beaches, farmland, woods, rock and snow.
//
// Option HAS_LAND: some of the tile is above the sea.
// Option HAS_SEA: some of it is under the sea.
#include "ground_patterns.glsl"

in vec4 clip_change_and_depth;
in vec4 land_shape;
in vec2 cell;

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

const vec3 SAND_COLOR = vec3(0.42, 0.36, 0.24);

// Fields are the cells of a Voronoi diagram. Returns a field's own four values, and how far the
// point is from its edge.
vec4 find_field(vec2 point, out float from_edge) {
    vec2 first = floor(point - 0.5);
    vec2 distances = vec2(9.0); // to the nearest two
    vec4 field = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = first + vec2(i & 1, i >> 1);
        vec4 hash = hash_cell(corner, 512);
        vec2 offset = abs(corner + 0.2 + 0.6 * hash.zw - point);
        float distance = max(offset.x, offset.y) + 0.3 * min(offset.x, offset.y);
        field = distance < distances.x ? hash : field;
        distances = vec2(min(distance, distances.x), min(max(distance, distances.x), distances.y));
    }
    from_edge = distances.y - distances.x;
    return field;
}

vec3 farmland(vec3 meadow, vec2 warp, float footprint) {
    const float FIELD_CELLS = 32.0;
    const vec3 HEDGE_COLOR = vec3(0.03, 0.06, 0.022);
    float from_edge;
    vec4 field = find_field(mat2(1.0, 1.0, -1.0, 1.0) * cell / FIELD_CELLS + warp, from_edge);
    vec3 crop = mix(vec3(0.07, 0.13, 0.035), vec3(0.16, 0.2, 0.06), field.x);
    crop = mix(crop, vec3(0.27, 0.23, 0.1), smoothstep(0.7, 1.0, field.y));
    float width = 0.03 + 2.0 * footprint / FIELD_CELLS;
    crop = mix(crop, HEDGE_COLOR, (1.0 - smoothstep(0.0, width, from_edge)) * 0.03 / width);
    return mix(crop, meadow, clamp(2.0 * footprint / FIELD_CELLS, 0.3, 1.0));
}

Surface dry_land(float height, float footprint, vec4 large, vec4 small) {
    const vec3 WOOD_COLOR = vec3(0.02, 0.05, 0.02);
    const vec3 ROCK_COLOR = vec3(0.2, 0.175, 0.15);
    const vec3 SNOW_COLOR = vec3(0.75, 0.78, 0.82);
    const vec3 PAVING_COLOR = vec3(0.1, 0.1, 0.105);
    vec4 medium = noise_octave(cell, footprint, 5);
    vec4 fine = noise_octave(cell, footprint, 1) + 0.7 * noise_octave(cell, footprint, -2);
    float steepness = length(land_shape.yz);
    float altitude = height + 260.0 * large.x + 120.0 * medium.x + 50.0 * small.x;
    vec3 color = mix(vec3(0.085, 0.14, 0.04), vec3(0.19, 0.175, 0.075),
                     clamp(0.2 + large.y + 0.5 * medium.y + altitude / 1500.0, 0.0, 1.0));
    float farmed =
        smoothstep(0.16, 0.08, steepness + 0.12 * large.z) * smoothstep(520.0, 380.0, altitude);
    if (farmed > 0.0)
        color = mix(color, farmland(color, 1.5 * large.xy + 0.12 * medium.xy, footprint), farmed);
    color *= 1.0 + 0.25 * small.y + 0.25 * fine.x;
    float wood_noise = large.w + 0.6 * medium.z + 0.3 * small.z + 0.07 * fine.z +
                       0.9 * min(steepness, 0.3) - 0.16 - smoothstep(600.0, 1000.0, altitude) -
                       3.0 * land_shape.w;
    float edge_width = 0.015 + 0.004 * footprint;
    float wood = smoothstep(-edge_width, edge_width, wood_noise);
    color = mix(color, WOOD_COLOR * (1.1 + 0.5 * medium.w + 0.7 * small.w + 1.1 * fine.y), wood);
    float rock =
        smoothstep(0.72, 0.82,
                   steepness + 0.4 * small.w + 0.25 * medium.w + 0.15 * fine.x + altitude / 3500.0);
    color = mix(color, ROCK_COLOR * (1.0 + 0.5 * small.x + 0.5 * fine.w), rock);
    color = mix(color, SNOW_COLOR,
                smoothstep(1180.0, 1260.0, altitude - 250.0 * steepness) *
                    smoothstep(0.02, 0.1, steepness));
    color = mix(color, SAND_COLOR * (1.0 + 0.15 * fine.x),
                smoothstep(5.0, 2.0, height + 4.0 * medium.x) * step(land_shape.w, 0.0));
    color = mix(color, PAVING_COLOR * (1.0 + 0.25 * fine.w), smoothstep(0.48, 0.52, land_shape.w));
    Surface surface = diffuse_surface(color);
    vec2 bumps = (0.5 * medium.zw + 0.5 * small.xy + 0.4 * fine.zw * (wood + rock)) *
                 min(0.1 + 1.6 * steepness, 0.9);
    surface.normal = normalize(vec3(bumps.x - land_shape.y, 1.0, bumps.y - land_shape.z));
    return surface;
}

Surface shallow_sea(float depth, float footprint) {
    const vec3 SHALLOWS_COLOR = vec3(0.025, 0.2, 0.2);
    Surface surface = sea(cell, footprint);
    surface.color = mix(surface.color, SHALLOWS_COLOR, exp2(-0.16 * depth));
    surface.color = mix(surface.color, SAND_COLOR, 0.7 * exp2(-1.2 * depth));
    return surface;
}

void main() {
    float footprint = max_abs(fwidth(cell)) + 1e-6;
    vec4 large = noise_octave(cell, footprint, 8);
    vec4 small = noise_octave(cell, footprint, 3);
    // The shore wanders a little, but never onto where aircraft roll.
    float height = land_shape.x + (land_shape.w > 0.0 ? 1.0 : 1.6 * small.x);
#if defined(HAS_LAND) && defined(HAS_SEA)
    Surface surface =
        height > 0.0 ? dry_land(height, footprint, large, small) : shallow_sea(-height, footprint);
#elif defined(HAS_LAND)
    Surface surface = dry_land(height, footprint, large, small);
#else
    Surface surface = shallow_sea(-height, footprint);
#endif
    out_surface = pack_surface(surface, 0u);
    out_motion = motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, clip_change_and_depth.w);
}
