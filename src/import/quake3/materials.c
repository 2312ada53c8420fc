// Turns a shader, with a script or without, into a material with staged shading.
#include <glib.h>
#include <string.h>

#include "import/quake3/model_builder.h"

// It is not present if the picture is missing.
static MaterialTexture find_texture(QuakeModelBuilder *builder, const char *name, bool is_clamped) {
    int image = rt_name_map_find(&builder->image_indices, name);
    if (image < 0) {
        const ByteCursor file = quake_art_image(builder->art, name);
        if (!file.remaining)
            return (MaterialTexture){0};
        image = model_add_image(&builder->model, file);
        rt_name_map_set(&builder->image_indices, name, image);
    }
    const WrapMode wrap = is_clamped ? WRAP_CLAMP : WRAP_REPEAT;
    return (MaterialTexture){.is_present = true, .image = image, .wrap = {wrap, wrap}};
}

// A shader with no script is the picture of its name, times its light.
static void make_default_script(ShaderScript *script, const char *name, SurfaceLighting lighting) {
    static const StageColorSource color_sources[] = {[LIT_BY_VERTEX_COLORS] = STAGE_COLOR_VERTEX,
                                                     [LIT_BY_LIGHT_GRID] = STAGE_COLOR_LIGHT,
                                                     [LIT_BY_NOTHING] = STAGE_COLOR_VERTEX};
    StagedShading *shading = &script->shading;
    shading->stage_count = lighting == LIT_BY_LIGHTMAP ? 2 : 1;
    for (int i = 0; i < shading->stage_count; i++) {
        shading->stages[i] = STAGE_DEFAULT;
        shading->stages[i].frame_count = 1;
        g_strlcpy(script->stages[i].image_names[0], i ? LIGHTMAP_IMAGE_NAME : name,
                  QUAKE_NAME_SIZE);
    }
    shading->stages[0].color_source = color_sources[lighting];
    shading->stages[1].uv_source = STAGE_UV_SECOND;
    shading->stages[1].source_factor = FACTOR_DESTINATION_COLOR;
    if (lighting == LIT_BY_NOTHING) {
        shading->stages[0].source_factor = FACTOR_SOURCE_ALPHA;
        shading->stages[0].destination_factor = FACTOR_ONE_MINUS_SOURCE_ALPHA;
    }
}

// Returns false if the stage is to be left out. An opaque stage whose picture is missing is grey
// instead.
static bool load_frames(QuakeModelBuilder *builder, Stage *stage, const ScriptStage *script,
                        SurfaceLighting lighting) {
    const double missing_grey = 0.5;
    const int name_count = stage->frame_count;
    stage->frame_count = 0;
    if (name_count && g_ascii_strcasecmp(script->image_names[0], LIGHTMAP_IMAGE_NAME) == 0) {
        if (lighting == LIT_BY_LIGHTMAP)
            stage->frames[stage->frame_count++] = builder->lightmap;
        return true;
    }
    for (int i = 0; i < name_count; i++) {
        stage->frames[stage->frame_count] =
            find_texture(builder, script->image_names[i], script->is_clamped);
        stage->frame_count += stage->frames[stage->frame_count].is_present;
    }
    if (!name_count || stage->frame_count)
        return true;
    vec_store(vec_scale(UNIT_SCALE, missing_grey), stage->color);
    return stage_is_opaque(stage) && stage->alpha_test == ALPHA_TEST_NONE;
}

static void load_stages(QuakeModelBuilder *builder, ShaderScript *script,
                        SurfaceLighting lighting) {
    StagedShading *shading = &script->shading;
    int first = 0; // nothing under this one shows
    for (int i = 0; i < shading->stage_count; i++) {
        if (stage_is_opaque(&shading->stages[i]) &&
            shading->stages[i].alpha_test == ALPHA_TEST_NONE &&
            !script->stages[i].needs_equal_depth)
            first = i;
    }
    const int max_count = staged_shading_is_sky(shading) ? MAX_SKY_STAGES : MAX_STAGES;
    int count = 0;
    for (int i = first; i < shading->stage_count && count < max_count; i++) {
        shading->stages[count] = shading->stages[i];
        script->stages[count] = script->stages[i];
        count += load_frames(builder, &shading->stages[count], &script->stages[count], lighting);
    }
    shading->stage_count = count;
}

static void load_sky_box(QuakeModelBuilder *builder, ShaderScript *script) {
    static const char *const suffixes[SKY_BOX_FACE_COUNT] = {"ft", "bk", "up", "dn", "rt", "lf"};
    MaterialTexture faces[SKY_BOX_FACE_COUNT];
    const MaterialTexture *any_face = NULL;
    for (int i = 0; i < SKY_BOX_FACE_COUNT; i++) {
        char *name = rt_format("%s_%s.tga", script->sky_box_name, suffixes[i]);
        // Many scripts name a box that no game has, and the game then shows none.
        faces[i] = quake_art_has_image(builder->art, name) ? find_texture(builder, name, true)
                                                           : (MaterialTexture){0};
        any_face = faces[i].is_present ? &faces[i] : any_face;
        free(name);
    }
    for (int i = 0; any_face && i < SKY_BOX_FACE_COUNT; i++)
        script->shading.sky_box[i] = faces[i].is_present ? faces[i] : *any_face;
    if (!any_face && !script->shading.stage_count)
        quake_art_note_missing(builder->art, script->sky_box_name);
}

// Stages that need an equal depth are drawn only where the first passes its alpha test, as in a
// cutout.
static AlphaMode choose_alpha_mode(ShaderScript *script) {
    StagedShading *shading = &script->shading;
    Stage *first = &shading->stages[0];
    if (staged_shading_is_sky(shading) || script->is_portal)
        return ALPHA_OPAQUE;
    if (stage_is_opaque(first))
        return first->alpha_test == ALPHA_TEST_NONE ? ALPHA_OPAQUE : ALPHA_CUTOUT;
    bool is_masked = false, is_additive = true;
    for (int i = 0; i < shading->stage_count; i++) {
        is_masked |= script->stages[i].needs_equal_depth;
        is_additive &= shading->stages[i].destination_factor == FACTOR_ONE;
    }
    if (first->alpha_test != ALPHA_TEST_NONE && script->stages[0].writes_depth &&
        (is_masked || first->alpha_test == ALPHA_TEST_FROM_HALF) && !is_additive) {
        first->source_factor = FACTOR_ONE;
        first->destination_factor = FACTOR_ZERO;
        return ALPHA_CUTOUT;
    }
    return is_additive ? ALPHA_ADDITIVE : ALPHA_BLEND;
}

// glTF's own members get the nearest that they can show, for other programs.
static int add_material(QuakeModelBuilder *builder, ShaderScript *script,
                        SurfaceLighting lighting) {
    StagedShading *shading = &script->shading;
    load_stages(builder, script, lighting);
    if (*script->sky_box_name)
        load_sky_box(builder, script);
    if (!shading->stage_count && !staged_shading_is_sky(shading))
        return -1;
    shading->time_offset = builder->time_offset;
    Material material = MATERIAL_DEFAULT;
    material.is_unlit = true;
    material.is_double_sided = script->is_double_sided || shading->facing != SPRITE_FACING_FIXED;
    material.alpha_mode = choose_alpha_mode(script);
    for (int i = shading->stage_count - 1; i >= 0; i--) {
        const Stage *stage = &shading->stages[i];
        if (stage->frame_count && stage->uv_source == STAGE_UV_FIRST)
            material.textures[TEXTURE_BASE_COLOR] = stage->frames[0];
        if (stage->frame_count && builder->lightmap.is_present &&
            stage->frames[0].image == builder->lightmap.image)
            material.textures[TEXTURE_LIGHTMAP] = builder->lightmap;
    }
    material.staged = model_add_staged_shading(&builder->model, shading);
    return model_add_material(&builder->model, material);
}

static ShaderScript *create_script(const QuakeModelBuilder *builder, const char *shader,
                                   SurfaceLighting lighting) {
    ShaderScript *script = rt_alloc(1, sizeof *script);
    if (!shader_library_parse(&builder->art->shaders, shader, script))
        make_default_script(script, shader, lighting);
    return script;
}

QuakeMaterial quake_builder_material(QuakeModelBuilder *builder, const char *shader,
                                     SurfaceLighting lighting) {
    char *key = rt_format("%d %s", lighting, shader);
    int index = rt_name_map_find(&builder->material_indices, key);
    if (index < 0) {
        ShaderScript *script = create_script(builder, shader, lighting);
        const QuakeMaterial material = {.index = add_material(builder, script, lighting),
                                        .shows_back_side = script->shows_back_side,
                                        .is_decal = script->is_decal};
        index = (int)builder->materials.count;
        PUSH(builder->materials, material);
        rt_name_map_set(&builder->material_indices, key, index);
        free(script);
    }
    free(key);
    return builder->materials.items[index];
}

int quake_builder_sprite_material(QuakeModelBuilder *builder, const char *shader,
                                  SpriteFacing facing, const VertexDeform *deform) {
    ShaderScript *script = create_script(builder, shader, LIT_BY_NOTHING);
    script->shading.facing = facing;
    script->shading.deform_count = deform ? 1 : 0;
    if (deform)
        script->shading.deforms[0] = *deform;
    const int index = add_material(builder, script, LIT_BY_NOTHING);
    free(script);
    return index;
}
