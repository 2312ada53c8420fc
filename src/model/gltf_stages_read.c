// Reads staged shading from a material's extras, and refuses any key or value that it does not
// know.
#include "base/choices.h"
#include "io/setting_values.h"
#include "model/gltf_material.h"
#include "model/gltf_stages.h"

static const double MAX_STAGE_NUMBER = 1e9;

// After its first failure, the rest is still read, and the report keeps that first cause.
typedef struct {
    const Glb *glb;
    int *image_indices;
    Model *model;
    Report *report;
    bool has_failed;
} StagesReader;

static void fail_on_key(StagesReader *reader, const char *key, const char *expected) {
    if (!reader->has_failed)
        rt_fail(reader->report, "\"%s\" must be %s", key, expected);
    reader->has_failed = true;
}

static void check_keys(StagesReader *reader, json_t *object, const char *const *known_keys) {
    const char *key;
    const json_t *value;
    json_object_foreach (object, key, value) {
        if (rt_choices_find(known_keys, key) == NO_CHOICE) {
            char *expected = rt_format("one of the keys %s", rt_choices_join(known_keys).text);
            fail_on_key(reader, key, expected);
            free(expected);
        }
    }
}

// These readers leave their result alone if the key is absent.
static void read_numbers(StagesReader *reader, const json_t *object, const char *key,
                         double *numbers, size_t count) {
    const json_t *value = json_object_get(object, key);
    if (!value)
        return;
    bool is_valid = count == 1 ? json_is_number(value) : rt_json_get_numbers(value, numbers, count);
    if (count == 1)
        *numbers = json_number_value(value);
    for (size_t i = 0; i < count; i++)
        is_valid &= fabs(numbers[i]) <= MAX_STAGE_NUMBER;
    if (is_valid)
        return;
    char *expected = count == 1 ? rt_copy_text("a number within 1e9")
                                : rt_format("%zu numbers within 1e9", count);
    fail_on_key(reader, key, expected);
    free(expected);
}

static int read_choice(StagesReader *reader, const json_t *object, const char *key,
                       const char *const *names, int fallback) {
    const json_t *value = json_object_get(object, key);
    const int choice = rt_choices_find(names, json_string_value(value));
    if (value && choice == NO_CHOICE)
        fail_on_key(reader, key, rt_choices_join(names).text);
    return choice == NO_CHOICE ? fallback : choice;
}

// Returns how many of the list's items to read.
static int read_list_size(StagesReader *reader, const json_t *object, const char *key,
                          int max_size) {
    const json_t *list = json_object_get(object, key);
    bool is_valid = !list || (json_is_array(list) && json_array_size(list) <= (size_t)max_size);
    for (size_t i = 0; i < json_array_size(list); i++)
        is_valid &= json_is_object(json_array_get(list, i));
    if (is_valid)
        return (int)json_array_size(list);
    char *expected = rt_format("a list of at most %d objects", max_size);
    fail_on_key(reader, key, expected);
    free(expected);
    return 0;
}

static json_t *list_item(const json_t *object, const char *key, int index) {
    return json_array_get(json_object_get(object, key), (size_t)index);
}

static void read_wave(StagesReader *reader, const json_t *object, const char *key, Wave *wave) {
    static const char *const keys[] = {"shape", "base", "amplitude", "phase", "frequency", NULL};
    json_t *json = json_object_get(object, key);
    if (!json)
        return;
    if (!json_is_object(json))
        fail_on_key(reader, key, "a wave, which is an object");
    check_keys(reader, json, keys);
    *wave =
        (Wave){.shape = (WaveShape)read_choice(reader, json, "shape", wave_shape_names, WAVE_SINE)};
    read_numbers(reader, json, "base", &wave->base, 1);
    read_numbers(reader, json, "amplitude", &wave->amplitude, 1);
    read_numbers(reader, json, "phase", &wave->phase, 1);
    read_numbers(reader, json, "frequency", &wave->frequency, 1);
}

static int read_textures(StagesReader *reader, const json_t *object, const char *key,
                         MaterialTexture *textures, int max_count) {
    const int count = read_list_size(reader, object, key, max_count);
    for (int i = 0; i < count && !reader->has_failed; i++) {
        const json_t *info = list_item(object, key, i);
        reader->has_failed = !gltf_read_texture(reader->glb, info, reader->image_indices,
                                                reader->model, &textures[i], reader->report);
        textures[i].lacks_mipmaps = json_is_false(json_object_get(info, "mipmaps"));
    }
    return count;
}

static StageUvTransform read_uv_transform(StagesReader *reader, json_t *json) {
    check_keys(reader, json, stage_uv_transform_names);
    if (json_object_size(json) != 1)
        fail_on_key(reader, "uv_transforms", "a list of objects with one key each");
    if (reader->has_failed)
        return (StageUvTransform){0};
    const char *key = json_object_iter_key(json_object_iter(json));
    StageUvTransform transform = {
        .kind = (StageUvTransformKind)rt_choices_find(stage_uv_transform_names, key)};
    const size_t count = stage_uv_transform_number_count(transform.kind);
    if (count)
        read_numbers(reader, json, key, transform.numbers, count);
    else
        read_wave(reader, json, key, &transform.wave);
    return transform;
}

static void read_blend(StagesReader *reader, const json_t *json, Stage *stage) {
    stage->source_factor =
        (BlendFactor)read_choice(reader, json, "source", blend_factor_names, FACTOR_ONE);
    stage->destination_factor =
        (BlendFactor)read_choice(reader, json, "destination", blend_factor_names, FACTOR_ZERO);
    if (stage->source_factor == FACTOR_SOURCE_COLOR ||
        stage->source_factor == FACTOR_ONE_MINUS_SOURCE_COLOR)
        fail_on_key(reader, "source", "a factor without src_color");
    if (stage->destination_factor >= FACTOR_DESTINATION_COLOR)
        fail_on_key(reader, "destination", "a factor without dst_color");
    stage->alpha_test = (StageAlphaTest)read_choice(reader, json, "alpha_test",
                                                    stage_alpha_test_names, ALPHA_TEST_NONE);
}

static Stage read_stage(StagesReader *reader, json_t *json) {
    static const char *const keys[] = {
        "textures", "fps",          "uv",           "uv_planes",  "uv_transforms",
        "color",    "color_source", "alpha_source", "color_wave", "alpha_wave",
        "source",   "destination",  "alpha_test",   NULL};
    check_keys(reader, json, keys);
    Stage stage = STAGE_DEFAULT;
    stage.frame_count = read_textures(reader, json, "textures", stage.frames, MAX_STAGE_FRAMES);
    read_numbers(reader, json, "fps", &stage.frames_per_second, 1);
    stage.uv_source =
        (StageUvSource)read_choice(reader, json, "uv", stage_uv_source_names, STAGE_UV_FIRST);
    read_numbers(reader, json, "uv_planes", stage.uv_planes, COUNT_OF(stage.uv_planes));
    stage.uv_transform_count =
        read_list_size(reader, json, "uv_transforms", MAX_STAGE_UV_TRANSFORMS);
    for (int i = 0; i < stage.uv_transform_count; i++)
        stage.uv_transforms[i] = read_uv_transform(reader, list_item(json, "uv_transforms", i));
    read_numbers(reader, json, "color", stage.color, COUNT_OF(stage.color));
    stage.color_source = (StageColorSource)read_choice(reader, json, "color_source",
                                                       stage_color_source_names, STAGE_COLOR_WHITE);
    stage.alpha_source = (StageAlphaSource)read_choice(reader, json, "alpha_source",
                                                       stage_alpha_source_names, STAGE_ALPHA_ONE);
    read_wave(reader, json, "color_wave", &stage.color_wave);
    read_wave(reader, json, "alpha_wave", &stage.alpha_wave);
    read_blend(reader, json, &stage);
    return stage;
}

static VertexDeform read_deform(StagesReader *reader, json_t *json) {
    static const char *const keys[] = {"wave", "direction", "phase_gradient", NULL};
    check_keys(reader, json, keys);
    VertexDeform deform = {0};
    read_wave(reader, json, "wave", &deform.wave);
    read_numbers(reader, json, "direction", deform.direction, COUNT_OF(deform.direction));
    read_numbers(reader, json, "phase_gradient", deform.phase_gradient,
                 COUNT_OF(deform.phase_gradient));
    return deform;
}

const StagedShading *gltf_read_stages(const Glb *glb, json_t *json, int *image_indices,
                                      Model *model, Report *report) {
    static const char *const keys[] = {"stages",       "deforms", "facing", "time_offset",
                                       "cloud_height", "sky_box", NULL};
    StagesReader reader = {
        .glb = glb, .image_indices = image_indices, .model = model, .report = report};
    if (!glb_charge_memory(glb, 1, sizeof(StagedShading), report))
        return NULL;
    if (!json_is_object(json))
        fail_on_key(&reader, "retake_stages", "an object");
    check_keys(&reader, json, keys);
    StagedShading shading = {.facing = (SpriteFacing)read_choice(&reader, json, "facing",
                                                                 sprite_facing_names,
                                                                 SPRITE_FACING_FIXED)};
    read_numbers(&reader, json, "time_offset", &shading.time_offset, 1);
    read_numbers(&reader, json, "cloud_height", &shading.cloud_height, 1);
    if (read_textures(&reader, json, "sky_box", shading.sky_box, SKY_BOX_FACE_COUNT) %
        SKY_BOX_FACE_COUNT)
        fail_on_key(&reader, "sky_box", "six textures");
    shading.stage_count = read_list_size(
        &reader, json, "stages", staged_shading_is_sky(&shading) ? MAX_SKY_STAGES : MAX_STAGES);
    for (int i = 0; i < shading.stage_count; i++)
        shading.stages[i] = read_stage(&reader, list_item(json, "stages", i));
    shading.deform_count = read_list_size(&reader, json, "deforms", MAX_VERTEX_DEFORMS);
    for (int i = 0; i < shading.deform_count; i++)
        shading.deforms[i] = read_deform(&reader, list_item(json, "deforms", i));
    return reader.has_failed ? NULL : model_add_staged_shading(model, &shading);
}
