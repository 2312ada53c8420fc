// The point and spot lights that reach each tile.
//
// Option HAS_SPOT_LIGHTS: some have a cone.
#include "common.glsl"

uniform isampler2D tile_light_lists; // for each tile, a run of light indices that ends with -1
uniform sampler2D light_table; // a row for each light: LightTableRow, in src/render/local_lights.c

layout(std140) uniform LightTileUniforms {
    float inverse_tile_size;
    int list_stride; // texels from one tile's list to the next
} light_tiles;

const int MAX_LIGHTS_PER_TILE = 47; // as in src/render/local_lights.c

struct LocalLight {
    vec3 position;
    float inverse_range_squared;
    vec3 color;
    float radius_squared;
    bool fades_linearly;
    vec4 cone; // its dot product with (direction from the light, 1) is the cone's factor
};

// The first texel of the list of a pixel's tile.
ivec2 light_list_at(vec2 pixel) {
    return ivec2(pixel * light_tiles.inverse_tile_size) * ivec2(light_tiles.list_stride, 1);
}

LocalLight load_light(int index) {
    vec4 first = texelFetch(light_table, ivec2(0, index), 0);
    vec4 second = texelFetch(light_table, ivec2(1, index), 0);
    LocalLight light = LocalLight(first.xyz, first.w, second.rgb, abs(second.w), second.w < 0.0,
                                  vec4(0.0, 0.0, 0.0, 1.0));
#ifdef HAS_SPOT_LIGHTS
    light.cone = texelFetch(light_table, ivec2(2, index), 0);
#endif
    return light;
}

// What the light's range and cone leave of it, at an offset from it.
float light_window(LocalLight light, vec3 offset) {
    float relative_squared = dot(offset, offset) * light.inverse_range_squared;
    float fade =
        light.fades_linearly ? sqrt(relative_squared) : relative_squared * relative_squared;
    float window = max(1.0 - fade, 0.0);
#ifdef HAS_SPOT_LIGHTS
    float cone = clamp(dot(light.cone, vec4(safe_normalize(offset), 1.0)), 0.0, 1.0);
    window *= cone * cone;
#endif
    return window;
}
