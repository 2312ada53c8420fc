// Chooses the programs for staged shading, and evaluates its stages at a sub-frame's time.
#include "render/staged_draws.h"

#include "model/stages.h"
#include "render/float_math.h"
#include "scene/appearance_playback.h"

enum { BLEND_TERM_COUNT = 5, BLEND_TERM_BITS = 3, BLEND_TERM_BIAS = 2 };

// It is drawn in the shaders' spare stages.
static const Stage EMPTY_STAGE = {
    .color = {1, 1, 1, 1}, .color_wave.base = 1, .source_factor = FACTOR_DESTINATION_COLOR};

static const Stage *stage_or_empty(const StagedShading *shading, int index) {
    return index < shading->stage_count ? &shading->stages[index] : &EMPTY_STAGE;
}

// As shaders/stage_blend.glsl describes it.
static float encode_blend(const Stage *stage) {
    // For each factor: its constant, its share of the source's alpha, and that of the other side's
    // colour.
    static const int shares[][3] = {[FACTOR_ZERO] = {0, 0, 0},
                                    [FACTOR_ONE] = {1, 0, 0},
                                    [FACTOR_SOURCE_COLOR] = {0, 0, 1},
                                    [FACTOR_ONE_MINUS_SOURCE_COLOR] = {1, 0, -1},
                                    [FACTOR_SOURCE_ALPHA] = {0, 1, 0},
                                    [FACTOR_ONE_MINUS_SOURCE_ALPHA] = {1, -1, 0},
                                    [FACTOR_DESTINATION_COLOR] = {0, 0, 1},
                                    [FACTOR_ONE_MINUS_DESTINATION_COLOR] = {1, 0, -1}};
    const int *source = shares[stage->source_factor],
              *destination = shares[stage->destination_factor];
    const int terms[BLEND_TERM_COUNT] = {source[0], source[1], destination[0], destination[1],
                                         source[2] + destination[2]};
    int code = (int)stage->alpha_test << BLEND_TERM_COUNT * BLEND_TERM_BITS;
    for (int i = 0; i < BLEND_TERM_COUNT; i++)
        code |= (terms[i] + BLEND_TERM_BIAS) << i * BLEND_TERM_BITS;
    return (float)code;
}

static vec4s color_at(const Stage *stage, double seconds) {
    return to_vec4(
        vec_scale(vec_load(stage->color), clamp(wave_at(&stage->color_wave, seconds), 0, 1)),
        stage->color[3] * clamp(wave_at(&stage->alpha_wave, seconds), 0, 1));
}

static vec4s load_vec4(const double values[4]) {
    return to_vec4(vec_load(values), values[3]);
}

static void bind_stage_textures(const MeshPass *mesh_pass, const StagedShading *shading, int count,
                                double seconds) {
    static const char *const sampler_names[MAX_STAGES] = {
        "stage_map_0", "stage_map_1", "stage_map_2", "stage_map_3",
        "stage_map_4", "stage_map_5", "stage_map_6", "stage_map_7"};
    const PassContext *pass = mesh_pass->pass;
    const TextureFilter filter = texture_filter_choose(pass->gpu, pass->frame->look->anisotropy,
                                                       pass->frame->is_supersampled);
    for (int i = 0; i < count; i++) {
        const MaterialTexture frame = stage_frame_at(stage_or_empty(shading, i), seconds);
        texture_cache_bind_stored_values(&mesh_pass->resources->textures, pass->gpu, &frame,
                                         sampler_names[i], filter);
    }
}

// ---- Skies

static void bind_sky(const MeshPass *mesh_pass, const Draw *draw, const StagedShading *shading,
                     double seconds) {
    Gpu *gpu = mesh_pass->pass->gpu;
    const StagedSkyFragOptions options = {.has_box = shading->sky_box[0].is_present,
                                          .has_clouds = shading->stage_count > 0,
                                          .has_more_clouds = shading->stage_count > 2};
    shader_use(gpu->shaders,
               mesh_vert((MeshVertOptions){.mesh_instance.is_deformed = draw->part->is_deformed,
                                           .is_depth_only = true}),
               staged_sky_frag(options));
    CloudUniforms uniforms = {.dome_radius = (float)(1 + shading->cloud_height)};
    for (int i = 0; i < MAX_SKY_STAGES; i++) {
        const Stage *stage = stage_or_empty(shading, i);
        const StageUvMapping uv = stage_uv_mapping_at(stage, seconds);
        uniforms.uv_matrices.col[i] =
            load_vec4((double[]){uv.rows[0][0], uv.rows[0][1], uv.rows[1][0], uv.rows[1][1]});
        uniforms.u_offsets.raw[i] = (float)uv.rows[0][3];
        uniforms.v_offsets.raw[i] = (float)uv.rows[1][3];
        uniforms.colors.col[i] = color_at(stage, seconds);
        uniforms.blends.raw[i] = encode_blend(stage);
    }
    SET_UNIFORMS(gpu->shaders, &uniforms);
    bind_stage_textures(mesh_pass, shading, MAX_SKY_STAGES, seconds);
    if (options.has_box)
        shader_bind_texture(
            gpu->shaders, "sky_box",
            texture_cache_sky_box(&mesh_pass->resources->textures, gpu, shading->sky_box));
}

// ---- Surfaces

// Returns how many stages the shaders then have. Each count costs a program, so not all exist.
static int choose_stage_count(const StagedShading *shading, StageCountOptions *options) {
    const int count = shading->stage_count;
    *options = (StageCountOptions){.has_two_stages = count == 2,
                                   .has_three_stages = count == 3,
                                   .has_five_stages = count == 4 || count == 5,
                                   .has_eight_stages = count > 5};
    if (count > 5)
        return MAX_STAGES;
    return count > 3 ? 5 : (int)fmax(count, 1);
}

static bool is_product(const StagedShading *shading) {
    const Stage *first = &shading->stages[0];
    bool result = first->source_factor == FACTOR_ONE && first->destination_factor == FACTOR_ZERO;
    for (int i = 1; i < shading->stage_count; i++) {
        const Stage *stage = &shading->stages[i];
        result &= stage->alpha_test == ALPHA_TEST_NONE &&
                  ((stage->source_factor == FACTOR_DESTINATION_COLOR &&
                    stage->destination_factor == FACTOR_ZERO) ||
                   (stage->source_factor == FACTOR_ZERO &&
                    stage->destination_factor == FACTOR_SOURCE_COLOR));
    }
    return result;
}

static bool has_vertex_effects(const StagedShading *shading) {
    bool result = false;
    for (const Stage *stage = shading->stages; stage < shading->stages + shading->stage_count;
         stage++) {
        result |= stage->uv_source == STAGE_UV_ENVIRONMENT ||
                  stage->color_source == STAGE_COLOR_LIGHT ||
                  stage->alpha_source >= STAGE_ALPHA_SPECULAR;
        for (int i = 0; i < stage->uv_transform_count; i++)
            result |= stage->uv_transforms[i].kind == UV_TURBULENCE;
    }
    return result;
}

static void set_stage_uniforms(const PassContext *pass, const Draw *draw,
                               const StagedShading *shading, int count, double seconds) {
    const Lens *lens =
        shutter_lens(pass->frame->shutter, pass->sub_frame->instant, draw->uses_frozen_camera);
    StageUniforms uniforms = {
        .eye = to_vec3(vec_sub(lens->to_world.origin, pass->frame->origin)),
        .faces_about_axis = shading->facing == SPRITE_FACING_ABOUT_AXIS,
        .up = to_vec3(pass->frame->is_cube_face ? (Vec3){0, 1, 0} : lens->to_world.y),
    };
    for (int i = 0; i < count; i++) {
        const Stage *stage = stage_or_empty(shading, i);
        const StageUvMapping uv = stage_uv_mapping_at(stage, seconds);
        uniforms.u_rows[i] = load_vec4(uv.rows[0]);
        uniforms.v_rows[i] = load_vec4(uv.rows[1]);
        uniforms.turbulences[i] = load_vec4((double[]){uv.turbulence[0][0], uv.turbulence[0][1],
                                                       uv.turbulence[1][0], uv.turbulence[1][1]});
        uniforms.colors[i] = color_at(stage, seconds);
        uniforms.sources[i] = load_vec4((double[]){stage->uv_source, stage->color_source,
                                                   stage->alpha_source, uv.turbulence_phase});
        uniforms.blends[i / 4].raw[i % 4] = encode_blend(stage);
    }
    for (int i = 0; i < shading->deform_count; i++) {
        const VertexDeform *deform = &shading->deforms[i];
        const Wave *wave = &deform->wave;
        const Vec3 direction = vec_load(deform->direction);
        uniforms.deform_waves[i] =
            load_vec4((double[]){wave->base, wave->amplitude,
                                 fmod(wave->phase + wave->frequency * seconds, 1), wave->shape});
        uniforms.deform_directions[i] = to_vec4(direction, vec_length(direction) == 0);
        uniforms.deform_gradients[i] = load_vec4(deform->phase_gradient);
    }
    SET_UNIFORMS(pass->gpu->shaders, &uniforms);
}

static ShaderVariant fragment_shader(const MeshPass *mesh_pass, const Material *material,
                                     StageCountOptions stage_count) {
    const bool has_alpha_test = material->alpha_mode == ALPHA_CUTOUT;
    const StagedMaterialOptions options = {
        .is_product = is_product(material->staged) &&
                      (has_alpha_test || material->staged->stages[0].alpha_test == ALPHA_TEST_NONE),
        .has_alpha_test = has_alpha_test};
    if (!mesh_pass->lighting)
        return staged_gbuffer_frag(
            (StagedGbufferFragOptions){.stage_count = stage_count, .staged_material = options});
    return staged_transparent_frag(
        (StagedTransparentFragOptions){.stage_count = stage_count,
                                       .staged_material = options,
                                       .has_fog = lighting_has_fog(mesh_pass->lighting)});
}

void staged_draw_bind(const MeshPass *mesh_pass, const Draw *draw) {
    const PassContext *pass = mesh_pass->pass;
    ShaderCache *shaders = pass->gpu->shaders;
    const StagedShading *shading = draw->part->material.staged;
    const double seconds =
        shading->time_offset + part_material_seconds_at(pass->frame->scene, draw->part,
                                                        pass->sub_frame->instant->world_time);
    if (staged_shading_is_sky(shading) && !mesh_pass->lighting) {
        bind_sky(mesh_pass, draw, shading, seconds);
        return;
    }
    const GLuint light_grid = mesh_pass->resources->environment.light_grid;
    StagedVertOptions vertex = {
        .mesh_instance = {.is_moving = draw->is_moving, .is_deformed = draw->part->is_deformed},
        .has_deforms = shading->deform_count > 0,
        .is_sprite = shading->facing != SPRITE_FACING_FIXED,
        .has_vertex_effects = has_vertex_effects(shading),
    };
    vertex.sky_light.has_light_grid = vertex.has_vertex_effects && light_grid;
    const int count = choose_stage_count(shading, &vertex.stage_count);
    shader_use(shaders, staged_vert(vertex),
               fragment_shader(mesh_pass, &draw->part->material, vertex.stage_count));
    set_stage_uniforms(pass, draw, shading, count, seconds);
    bind_stage_textures(mesh_pass, shading, count, seconds);
    if (vertex.sky_light.has_light_grid)
        shader_bind_texture(shaders, "light_grid", light_grid);
    if (mesh_pass->lighting)
        shader_bind_texture(shaders, "opaque_copy", mesh_pass->targets->opaque_copy.colors[0]);
}
