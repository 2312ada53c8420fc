// Writes staged shading into a material's extras. What has its default value is left out.
#include "base/json.h"
#include "model/gltf_stages.h"

static void write_numbers(json_t *object, const char *key, const double *numbers, size_t count,
                          double default_value) {
    bool is_default = true;
    for (size_t i = 0; i < count; i++)
        is_default &= numbers[i] == default_value;
    if (!is_default)
        json_object_set_new(
            object, key, count == 1 ? json_real(*numbers) : rt_json_number_array(numbers, count));
}

static void write_choice(json_t *object, const char *key, const char *const *names, int choice,
                         int default_choice) {
    if (choice != default_choice)
        json_object_set_new(object, key, json_string(names[choice]));
}

static json_t *create_wave_json(const Wave *wave) {
    json_t *json = json_object();
    write_choice(json, "shape", wave_shape_names, wave->shape, WAVE_SINE);
    write_numbers(json, "base", &wave->base, 1, 0);
    write_numbers(json, "amplitude", &wave->amplitude, 1, 0);
    write_numbers(json, "phase", &wave->phase, 1, 0);
    write_numbers(json, "frequency", &wave->frequency, 1, 0);
    return json;
}

static void write_factor_wave(json_t *object, const char *key, const Wave *wave) {
    if (wave->base != 1 || wave->amplitude != 0)
        json_object_set_new(object, key, create_wave_json(wave));
}

static void write_textures(GltfWriter *writer, json_t *object, const char *key,
                           const MaterialTexture *textures, int count) {
    for (int i = 0; i < count; i++) {
        json_t *info = gltf_write_texture_info(writer, &textures[i]);
        json_object_del(info, "texCoord");
        if (textures[i].lacks_mipmaps)
            json_object_set_new(info, "mipmaps", json_false());
        glb_adopt_item(object, key, info);
    }
}

static json_t *create_uv_transform_json(const StageUvTransform *transform) {
    const char *key = stage_uv_transform_names[transform->kind];
    const size_t count = stage_uv_transform_number_count(transform->kind);
    if (!count)
        return json_pack("{so}", key, create_wave_json(&transform->wave));
    json_t *json = json_object();
    write_numbers(json, key, transform->numbers, count, NAN);
    return json;
}

static json_t *create_stage_json(GltfWriter *writer, const Stage *stage) {
    json_t *json = json_object();
    write_textures(writer, json, "textures", stage->frames, stage->frame_count);
    write_numbers(json, "fps", &stage->frames_per_second, 1, 0);
    write_choice(json, "uv", stage_uv_source_names, stage->uv_source, STAGE_UV_FIRST);
    write_numbers(json, "uv_planes", stage->uv_planes, COUNT_OF(stage->uv_planes), 0);
    for (int i = 0; i < stage->uv_transform_count; i++)
        glb_adopt_item(json, "uv_transforms", create_uv_transform_json(&stage->uv_transforms[i]));
    write_numbers(json, "color", stage->color, COUNT_OF(stage->color), 1);
    write_choice(json, "color_source", stage_color_source_names, stage->color_source,
                 STAGE_COLOR_WHITE);
    write_choice(json, "alpha_source", stage_alpha_source_names, stage->alpha_source,
                 STAGE_ALPHA_ONE);
    write_factor_wave(json, "color_wave", &stage->color_wave);
    write_factor_wave(json, "alpha_wave", &stage->alpha_wave);
    write_choice(json, "source", blend_factor_names, stage->source_factor, FACTOR_ONE);
    write_choice(json, "destination", blend_factor_names, stage->destination_factor, FACTOR_ZERO);
    write_choice(json, "alpha_test", stage_alpha_test_names, stage->alpha_test, ALPHA_TEST_NONE);
    return json;
}

json_t *gltf_write_stages(GltfWriter *writer, const StagedShading *shading) {
    json_t *json = json_object();
    for (int i = 0; i < shading->stage_count; i++)
        glb_adopt_item(json, "stages", create_stage_json(writer, &shading->stages[i]));
    for (int i = 0; i < shading->deform_count; i++) {
        const VertexDeform *deform = &shading->deforms[i];
        json_t *item = json_pack("{so}", "wave", create_wave_json(&deform->wave));
        write_numbers(item, "direction", deform->direction, COUNT_OF(deform->direction), 0);
        write_numbers(item, "phase_gradient", deform->phase_gradient,
                      COUNT_OF(deform->phase_gradient), 0);
        glb_adopt_item(json, "deforms", item);
    }
    write_choice(json, "facing", sprite_facing_names, shading->facing, SPRITE_FACING_FIXED);
    write_numbers(json, "time_offset", &shading->time_offset, 1, 0);
    write_numbers(json, "cloud_height", &shading->cloud_height, 1, 0);
    if (shading->sky_box[0].is_present)
        write_textures(writer, json, "sky_box", shading->sky_box, SKY_BOX_FACE_COUNT);
    return json;
}
