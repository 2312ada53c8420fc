// Places an instance of a mesh with staged shading (src/model/stages.h), and works out each stage's
// texture coordinates and colour.
//
// Option HAS_DEFORMS: waves move the vertices.
// Option IS_SPRITE: the vertices are turned to face the eye.
// Option HAS_VERTEX_EFFECTS: some stage depends on the light, the eye or a turbulence.
#include "mesh_instance.glsl"
#include "sky_light.glsl"
#include "srgb.glsl"
#include "stage_count.glsl"

layout(std140) uniform StageUniforms {
    // By stage. The first three are those of StageUvMapping.
    vec4 u_rows[8];
    vec4 v_rows[8];
    vec4 turbulences[8];
    vec4 colors[8];
    vec4 sources[8]; // of its texture coordinates, colour and alpha; and the turbulence's phase
    vec4 blends[2];  // four stages to each, as stage_blend.glsl takes them
    // By deform.
    vec4 deform_waves[3];      // base, amplitude, phase and shape
    vec4 deform_directions[3]; // w is the share of the normal
    vec4 deform_gradients[3];
    vec3 eye;
    bool faces_about_axis;
    vec3 up; // of a sprite
} stages;

invariant gl_Position;
out vec4 clip_change_and_depth; // as vertex_motion gives it
out vec3 vertex_normal;
out vec2 stage_uvs[STAGE_COUNT];
out vec4 stage_colors[STAGE_COUNT];
flat out ivec4 stage_blends[(STAGE_COUNT + 3) / 4];

const float TURBULENCE_PERIOD = 32.0; // in the mesh's units
// In the mesh's space, for the alpha source `specular`.
const vec3 HIGHLIGHT_POSITION = vec3(62.0, 3.0, -30.0);

// Noise is drawn as a sine.
float wave_shape(float shape, float cycles) {
    float fraction = fract(cycles);
    vec4 others = vec4(4.0 * abs(fract(cycles + 0.75) - 0.5) - 1.0, fraction < 0.5 ? 1.0 : -1.0,
                       fraction, 1.0 - fraction);
    vec4 is_shape = vec4(equal(vec4(shape), vec4(1.0, 2.0, 3.0, 4.0)));
    return is_shape == vec4(0.0) ? sin(2.0 * PI * fraction) : dot(others, is_shape);
}

vec3 apply_deforms(vec3 point, vec3 local_normal) {
    for (int i = 0; i < 3; i++) {
        vec4 wave = stages.deform_waves[i];
        vec4 direction = stages.deform_directions[i];
        float cycles = wave.z + dot(stages.deform_gradients[i], vec4(point, uv.x));
        point += (direction.xyz + direction.w * local_normal) *
                 (wave.x + wave.y * wave_shape(wave.w, cycles));
    }
    return point;
}

vec3 sprite_offset(vec3 centre, vec3 axis) {
    vec3 to_eye = camera.w_offset > 0.0 ? -camera.depth_plane.xyz : safe_normalize(stages.eye - centre);
    vec3 right = safe_normalize(cross(stages.faces_about_axis ? axis : stages.up, to_eye));
    float scale = length(vec4(1.0, 0.0, 0.0, 0.0) * instance_transform);
    return (right * second_uv.x + cross(to_eye, right) * second_uv.y) * scale;
}

// What the stages choose from. A column of each is for one value of its enum.
struct StageInputs {
    mat4x3 uvs, colors;
    vec4 alphas; // for all of its enum's values but the first
    vec2 turbulence_cycles;
};

void add_vertex_effects(inout StageInputs inputs, vec3 local_point, vec3 local_normal, vec3 point) {
    vec3 to_eye = safe_normalize(mat3(instance_transform) * (stages.eye - point));
    vec3 mirrored = reflect(-to_eye, local_normal);
    inputs.uvs[2] = vec3(0.5 + 0.5 * mirrored.x, 0.5 - 0.5 * mirrored.y, 0.0);
    vec3 origin = vec4(0.0, 0.0, 0.0, 1.0) * instance_transform;
    vec3 light = ambient_light(origin, vertex_normal) +
                 lights.sun_color * max(dot(vertex_normal, lights.to_sun), 0.0);
    inputs.colors[3] = srgb_from_linear(clamp(light * instance_color.rgb, 0.0, 1.0));
    float highlight = max(dot(mirrored, safe_normalize(HIGHLIGHT_POSITION - local_point)), 0.0);
    inputs.alphas.z = highlight * highlight * highlight * highlight;
    inputs.alphas.w = distance(stages.eye, point);
    inputs.turbulence_cycles = vec2(local_point.z + local_point.y, local_point.x) / TURBULENCE_PERIOD;
}

void set_stage(int stage, StageInputs inputs) {
    const vec4 VALUES = vec4(0.0, 1.0, 2.0, 3.0);
    vec4 sources = stages.sources[stage];
    vec4 source_uv = vec4(inputs.uvs * vec4(equal(vec4(sources.x), VALUES)), 1.0);
    vec2 stage_uv = vec2(dot(stages.u_rows[stage], source_uv), dot(stages.v_rows[stage], source_uv));
#ifdef HAS_VERTEX_EFFECTS
    stage_uv += sin(2.0 * PI * (inputs.turbulence_cycles + sources.w)) * mat2(stages.turbulences[stage]);
#endif
    stage_uvs[stage] = stage_uv;
    float alpha = sources.z == 0.0 ? 1.0 : dot(inputs.alphas, vec4(equal(vec4(sources.z), VALUES + 1.0)));
    vec4 source_color = vec4(inputs.colors * vec4(equal(vec4(sources.y), VALUES)), alpha);
    stage_colors[stage] = clamp(source_color * stages.colors[stage], 0.0, 1.0);
}

void main() {
    vec3 local_normal = safe_normalize(current_normal());
    vec4 local_point = vec4(current_position(), 1.0);
#ifdef HAS_DEFORMS
    local_point.xyz = apply_deforms(local_point.xyz, local_normal);
#endif
    vec4 point = vec4(local_point * instance_transform, 1.0);
    vertex_normal = transform_normal(local_normal);
    vec2 first_uv = uv;
#ifdef IS_SPRITE
    vec3 axis = vec4(local_normal, 0.0) * instance_transform;
    point.xyz += sprite_offset(point.xyz, axis);
    first_uv.x *= stages.faces_about_axis ? length(axis) : 1.0; // so that a longer ribbon repeats its texture
#endif
    gl_Position = camera.to_clip * point;
    clip_change_and_depth = vertex_motion(local_point, point);

    vec3 vertex_color = srgb_from_linear(clamp(color.rgb * instance_color.rgb, 0.0, 1.0));
    StageInputs inputs = StageInputs(
        mat4x3(vec3(first_uv, 0.0), vec3(second_uv, 0.0), vec3(0.0), local_point.xyz),
        mat4x3(vec3(1.0), vertex_color, 1.0 - vertex_color, vec3(0.0)),
        vec4(color.a, 1.0 - color.a, 0.0, 0.0), vec2(0.0));
#ifdef HAS_VERTEX_EFFECTS
    add_vertex_effects(inputs, local_point.xyz, local_normal, point.xyz);
#endif
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        set_stage(stage, inputs);
    for (int i = 0; i < (STAGE_COUNT + 3) / 4; i++)
        stage_blends[i] = ivec4(stages.blends[i]);
}
