// Decodes properties by a table, and works out the defaults that depend on other properties.
#include "take/decode.h"

#include <string.h>

#include "base/color.h"

static const double TERRAIN_CLOUD_COVER = 0.3;

typedef enum { OUT_OF_RANGE_CLAMP, OUT_OF_RANGE_IGNORE } OutOfRangePolicy;

// Reads the setting's numbers. For extents, one number stands for all three.
static bool read_numbers(const Setting *setting, Property property, double *numbers) {
    if (setting->type == SETTING_EXTENTS && rt_property_read_numbers(property, numbers, 1)) {
        numbers[1] = numbers[0];
        numbers[2] = numbers[0];
        return true;
    }
    return rt_property_read_numbers(property, numbers, rt_setting_width(setting));
}

static void decode_numbers(const Setting *setting, Property property, OutOfRangePolicy policy,
                           void *member) {
    const size_t count = rt_setting_width(setting);
    double numbers[MAX_PROPERTY_NUMBERS];
    if (!read_numbers(setting, property, numbers))
        return;
    if (!rt_setting_allows(setting, numbers)) {
        if (policy == OUT_OF_RANGE_IGNORE)
            return;
        for (size_t i = 0; i < count; i++)
            numbers[i] = clamp(numbers[i], setting->min, setting->max);
    }
    if (setting->type == SETTING_INTEGER)
        *(int64_t *)member = (int64_t)numbers[0];
    else
        memcpy(member, numbers, count * sizeof *numbers);
}

static void decode_property(const Setting *setting, Property property, OutOfRangePolicy policy,
                            void *member) {
    const char *text = rt_property_text(property);
    switch (setting->type) {
    case SETTING_TEXT:
    case SETTING_TEXT_OR_NULL:
        if (text)
            *(const char **)member = text;
        break;
    case SETTING_COLOR:
        rt_color_parse(text, member);
        break;
    case SETTING_CHOICE: {
        int value = rt_choices_find(setting->choices, text);
        if (value != NO_CHOICE)
            *(int *)member = value;
        break;
    }
    case SETTING_BOOLEAN:
        rt_property_read_boolean(property, member);
        break;
    default:
        decode_numbers(setting, property, policy, member);
        break;
    }
}

static void decode_all(const Bytes *properties, const Setting *table, OutOfRangePolicy policy,
                       void *target) {
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (rt_properties_next(&cursor, &property)) {
        const Setting *setting = rt_settings_find(table, property.key);
        if (setting)
            decode_property(setting, property, policy, (char *)target + setting->offset);
    }
}

static void decode_over_defaults(const Bytes *properties, const Setting *table, void *target) {
    rt_settings_store_defaults(table, target);
    decode_all(properties, table, OUT_OF_RANGE_CLAMP, target);
}

RecordingProperties rt_recording_properties(const Bytes *properties) {
    RecordingProperties recording = {0};
    decode_over_defaults(properties, rt_recording_settings, &recording);

    const bool has_horizon = rt_properties_has(properties, "horizon");
    const bool has_fog_color = rt_properties_has(properties, "fog.color");
    recording.has_background = !isnan(recording.background_color.x);
    if (!recording.has_background)
        recording.background_color = (Vec3){0};
    recording.has_sky_gradient = has_horizon || rt_properties_has(properties, "zenith");
    recording.has_ambient = rt_properties_has(properties, "ambient");
    recording.has_ambient_faces = true;
    for (int face = 0; face < CUBE_FACE_COUNT; face++)
        recording.has_ambient_faces &= !isnan(recording.ambient_faces[face].x);
    recording.look.has_tone_table = recording.look.tone_table[RETAKE_TONE_TABLE_SIZE - 1] > 0;
    if (!has_horizon && has_fog_color)
        recording.horizon_color = recording.fog.color;

    if (!rt_properties_has(properties, "fog.kind") && rt_properties_has(properties, "fog.distance"))
        recording.fog.kind = RETAKE_FOG_EXPONENTIAL;
    if (isnan(recording.fog.max_opacity)) {
        bool has_fog_end = rt_properties_has(properties, "fog.end") && recording.fog.end > 0;
        recording.fog.max_opacity =
            has_fog_color || has_fog_end || recording.fog.kind != RETAKE_FOG_LINEAR ? 1 : 0;
    }
    if (isnan(recording.clouds.cover))
        recording.clouds.cover = recording.ground == GROUND_TERRAIN ? TERRAIN_CLOUD_COVER : 0;
    if (!(vec_length(vec_normalize(recording.sun.direction)) > 0))
        recording.sun.direction =
            vec_load(rt_settings_find(rt_recording_settings, "sun.direction")->default_value);
    if (isnan(recording.ground_height) && recording.ground == GROUND_SEA)
        recording.ground_height = 0;
    if (!rt_properties_has(properties, "stage"))
        recording.has_stage = !recording.has_background && !recording.sky_images[0] &&
                              !recording.panorama && !recording.level;
    return recording;
}

EntityProperties rt_entity_properties(const Bytes *properties) {
    EntityProperties entity = {0};
    decode_over_defaults(properties, rt_entity_settings, &entity);

    entity.has_color = !isnan(entity.color.x);
    entity.has_shape = entity.has_color || entity.image || rt_properties_has(properties, "shape") ||
                       rt_properties_has(properties, "size");
    if ((int)entity.shape == NO_CHOICE)
        entity.shape = entity.image ? SHAPE_QUAD : SHAPE_BOX;

    entity.light.is_declared = entity.light.range > 0 || entity.light.cone_degrees > 0 ||
                               rt_properties_has(properties, "light.color") ||
                               rt_properties_has(properties, "light.intensity");
    if (!entity.light.is_declared)
        entity.light.intensity = 0;
    return entity;
}

InputProperties rt_input_properties(const Bytes *properties) {
    InputProperties input = {0};
    decode_over_defaults(properties, rt_input_settings, &input);
    return input;
}

void rt_properties_apply(const Bytes *properties, const Setting *table, void *target) {
    decode_all(properties, table, OUT_OF_RANGE_IGNORE, target);
}

Shake rt_properties_get_shake(const Bytes *properties, Shake shake) {
    const double int64_limit = 9e18;
    double seed = rt_properties_get_number(properties, "seed", shake.seed);
    shake.seed = (uint32_t)(int64_t)clamp(seed, -int64_limit, int64_limit); // its low 32 bits count
    rt_properties_apply(properties, rt_shake_settings, &shake);
    return shake;
}

bool rt_properties_have_any(const Bytes *properties, const Setting *table) {
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (rt_properties_next(&cursor, &property)) {
        if (rt_settings_find(table, property.key))
            return true;
    }
    return false;
}
