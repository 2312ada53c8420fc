// Evaluates staged shading (src/model/stages.h) at one fragment, from the outputs of staged.vert.
//
// Option IS_PRODUCT: the first stage is opaque and each other multiplies it, which is quicker.
// Option HAS_ALPHA_TEST: a fragment that fails the first stage's is discarded.
#include "camera.glsl"
#include "material_uniforms.glsl"
#include "stage_blend.glsl"
#include "stage_count.glsl"

in vec4 clip_change_and_depth;
in vec3 vertex_normal;
in vec2 stage_uvs[STAGE_COUNT];
in vec4 stage_colors[STAGE_COUNT];
flat in ivec4 stage_blends[(STAGE_COUNT + 3) / 4];

uniform sampler2D stage_map_4;
uniform sampler2D stage_map_5;
uniform sampler2D stage_map_6;
uniform sampler2D stage_map_7;

void apply_stage(inout StageResult result, int stage, sampler2D map) {
    if (stage >= STAGE_COUNT)
        return;
    vec4 source = texture(map, stage_uvs[stage]) * stage_colors[stage];
    int blend = stage_blends[stage / 4][stage % 4];
#ifdef HAS_ALPHA_TEST
    if (stage == 0 && !passes_alpha_test(blend, source.a))
        discard;
#endif
#ifdef IS_PRODUCT
    result = StageResult(stage == 0 ? source.rgb : result.color * source.rgb, 0.0);
#else
    blend_stage(result, blend, source);
#endif
}

// `behind` and the result's colour are linear.
StageResult evaluate_stages(vec3 behind) {
    StageResult result = StageResult(srgb_from_linear(behind), 1.0);
    apply_stage(result, 0, stage_map_0);
    apply_stage(result, 1, stage_map_1);
    apply_stage(result, 2, stage_map_2);
    apply_stage(result, 3, stage_map_3);
    apply_stage(result, 4, stage_map_4);
    apply_stage(result, 5, stage_map_5);
    apply_stage(result, 6, stage_map_6);
    apply_stage(result, 7, stage_map_7);
    result.color = linear_from_srgb(result.color);
    return result;
}

vec4 fragment_motion() {
    return motion_texel(clip_change_and_depth.xyz, gl_FragCoord.xy, clip_change_and_depth.w);
}
