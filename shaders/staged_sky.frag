// Writes a surface that shows a sky at infinity to the G-buffer: a box of six pictures, and stages
// of clouds on a dome (src/model/stages.h).
//
// Option HAS_BOX: it has the box. Otherwise the clouds are drawn over black.
// Option HAS_CLOUDS: it has one or two stages.
// Option HAS_MORE_CLOUDS: it has three or four.
#include "camera.glsl"
#include "stage_blend.glsl"
#include "surface.glsl"

layout(location = 0) out uvec4 out_surface;
layout(location = 1) out vec4 out_motion;

uniform samplerCube sky_box;

// Each member has a column or a component for each stage.
layout(std140) uniform CloudUniforms {
    mat4 uv_matrices; // two rows of two
    mat4 colors;
    vec4 u_offsets;
    vec4 v_offsets;
    vec4 blends;
    float dome_radius;
} clouds;

vec2 dome_uv(vec3 direction) {
    float rise = direction.y;
    float reach = sqrt(rise * rise + clouds.dome_radius * clouds.dome_radius - 1.0) - rise;
    return acos(clamp(direction.zx * (reach / clouds.dome_radius), -1.0, 1.0));
}

void apply_clouds(inout StageResult result, int stage, sampler2D map, vec2 dome) {
    vec2 uv = dome * mat2(clouds.uv_matrices[stage]) + vec2(clouds.u_offsets[stage], clouds.v_offsets[stage]);
    blend_stage(result, int(clouds.blends[stage]), texture(map, uv) * clouds.colors[stage]);
}

void main() {
    const float FAR_DEPTH = 1e6;
    vec3 ray = ray_step_at(gl_FragCoord.xy);
    StageResult result = StageResult(vec3(0.0), 1.0);
#ifdef HAS_BOX
    // The faces of an OpenGL cube map are laid out for left-handed axes.
    result.color = texture(sky_box, ray * vec3(-1.0, 1.0, 1.0)).rgb;
#endif
    vec2 dome = dome_uv(safe_normalize(ray));
#ifdef HAS_CLOUDS
    apply_clouds(result, 0, stage_map_0, dome);
    apply_clouds(result, 1, stage_map_1, dome);
#endif
#ifdef HAS_MORE_CLOUDS
    apply_clouds(result, 2, stage_map_2, dome);
    apply_clouds(result, 3, stage_map_3, dome);
#endif
    Surface surface = matte_surface(linear_from_srgb(result.color), vec3(0.0, 1.0, 0.0));
    surface.is_unlit = true;
    out_surface = pack_surface(surface, 0u);
    vec4 clip_change = camera.to_clip_change * vec4(ray * FAR_DEPTH, 0.0);
    out_motion = motion_texel(clip_change.xyw, gl_FragCoord.xy, FAR_DEPTH);
    out_motion.z = SKY_DEPTH;
}
