// Blends one stage of staged shading (src/model/stages.h) over the result so far, in sRGB values.
//
// A blend is a sum of five terms, in the stage's colour s and alpha a and the result d: s, s a, d,
// d a and s d. Each has a factor from -2 to 2, which is stored plus 2 in three bits, in that order
// from the lowest. Above those is the StageAlphaTest.
#include "srgb.glsl"

uniform sampler2D stage_map_0;
uniform sampler2D stage_map_1;
uniform sampler2D stage_map_2;
uniform sampler2D stage_map_3;

struct StageResult {
    vec3 color;
    float transmittance; // roughly how much of a change in what is behind the surface gets through
};

bool passes_alpha_test(int blend, float alpha) {
    int test = blend >> 15;
    return test == 0 || (test == 1 && alpha > 0.002) || (test == 2 && alpha < 0.5) || (test == 3 && alpha >= 0.5);
}

void blend_stage(inout StageResult result, int blend, vec4 source) {
    vec4 factors = vec4((ivec4(blend) >> ivec4(0, 3, 6, 9)) & 7) - 2.0;
    float product_factor = float((blend >> 12) & 7) - 2.0;
    vec3 kept = factors.z + factors.w * source.a + product_factor * source.rgb;
    vec3 color = source.rgb * (factors.x + factors.y * source.a) + result.color * kept;
    bool passes = passes_alpha_test(blend, source.a);
    result.color = passes ? clamp(color, 0.0, 1.0) : result.color;
    result.transmittance *= passes ? dot(kept, vec3(1.0 / 3.0)) : 1.0;
}
