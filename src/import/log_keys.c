#include "import/log_keys.h"

#include "base/memory.h"
#include "import/stand_ins.h"
#include "take/axes.h"
#include "take/declarations.h"
#include "take/rig_rows.h"
#include "take/track_layout.h"

#define ANY .min = -MAX_STORED_VALUE, .max = MAX_STORED_VALUE
#define FROM_ZERO .min = 0, .max = MAX_STORED_VALUE

static bool read_name_or_null(const Setting *field, json_t *value, void *out, Report *report) {
    return json_is_null(value) || SETTING_TEXT(field, value, out, report);
}

static bool read_size(const Setting *field, json_t *value, void *out, Report *report) {
    return (json_is_number(value) ? SETTING_NUMBER : SETTING_VECTOR)(field, value, out, report);
}

// As many numbers as the field's `low` says.
static bool read_row(const Setting *field, json_t *value, void *out, Report *report) {
    (void)out;
    double numbers[ROW_MAX_WIDTH];
    char expected[32];
    snprintf(expected, sizeof expected, "a list of %g numbers", field->min);
    return rt_json_get_numbers(value, numbers, (size_t)field->min) ||
           rt_fail_expected(expected, value, report);
}

#define SEED                                                                                       \
    { "seed", SETTING_INTEGER, .min = -0x1p53, .max = 0x1p53 }

static const Setting header_keys[] = {
    {"retake_log", SETTING_INTEGER, .min = LOG_VERSION, .max = LOG_VERSION},
    {"axes", SETTING_CHOICE, .choices = AXES_NAMES},
    {"start", SETTING_NUMBER, ANY},
    {"sun.shadows", SETTING_BOOLEAN},
    {"level_once", SETTING_BOOLEAN},
    {"stage", SETTING_BOOLEAN},
    {"ground", SETTING_CHOICE, .choices = GROUND_NAMES},
    {"ground_height", SETTING_NUMBER, ANY},
    SEED,
    {0},
};

static const Setting entity_keys[] = {
    {"entity", SETTING_TEXT},
    {"parent", read_name_or_null},
    {"shape", SETTING_CHOICE, .choices = SHAPE_NAMES},
    {"size", read_size, FROM_ZERO},
    {"opacity", SETTING_NUMBER, .min = 0, .max = 1},
    {"effect.kind", SETTING_CHOICE, .choices = EFFECT_NAMES},
    {"type", SETTING_TEXT},
    {"stand_in", SETTING_CHOICE, .choices = STAND_IN_NAMES},
    {"paint", SETTING_COLOR},
    {"reversed", SETTING_BOOLEAN},
    {"ghost", SETTING_INTEGER, .min = 1, .max = 1e6},
    {0},
};

static const Setting camera_keys[] = {{"camera", SETTING_TEXT}, SEED, {0}};

static const Setting input_keys[] = {
    {"input", SETTING_TEXT},
    {"kind", SETTING_CHOICE, .choices = "level|delta"},
    {0},
};

static const Setting entity_sample_keys[] = {
    {"t", SETTING_NUMBER, ANY},
    {"entity", SETTING_TEXT},
    {"pos", SETTING_VECTOR, ANY},
    {"rot", SETTING_ROTATION},
    {"scale", SETTING_VECTOR, ANY},
    {"spin", SETTING_VECTOR, ANY},
    {"anim", read_name_or_null},
    {"anim_time", SETTING_NUMBER, ANY},
    {"anim_once", SETTING_BOOLEAN},
    {"anim_from", read_name_or_null},
    {"anim_from_time", SETTING_NUMBER, ANY},
    {"anim_from_once", SETTING_BOOLEAN},
    {"anim_fade", SETTING_NUMBER, .min = 0, .max = 1},
    {"teleport", SETTING_BOOLEAN},
    {"gone", SETTING_BOOLEAN},
    {0},
};

static const Setting camera_sample_keys[] = {
    {"t", SETTING_NUMBER, ANY},
    {"camera", SETTING_TEXT},
    {"pos", SETTING_VECTOR, ANY},
    {"rot", SETTING_ROTATION},
    {"fov", SETTING_NUMBER, .min = 0.01, .max = 179},
    {"ortho_height", SETTING_NUMBER, FROM_ZERO},
    {"subject", read_name_or_null},
    {"target", read_name_or_null},
    {"teleport", SETTING_BOOLEAN},
    {"shaken", SETTING_BOOLEAN},
    {"rig", read_row, .min = RIG_ROW_WIDTH - RIG_SECONDS},
    {"rig_settings", read_row, .min = TUNING_ROW_WIDTH - TUNING_VALUES},
    {0},
};

static const Setting input_sample_keys[] = {
    {"t", SETTING_NUMBER, ANY},
    {"input", SETTING_TEXT},
    {"value", SETTING_NUMBER, ANY},
    {0},
};

static const Setting trauma_keys[] = {
    {"t", SETTING_NUMBER, ANY},
    {"trauma", SETTING_NUMBER, FROM_ZERO},
    {"camera", SETTING_TEXT},
    {0},
};

static const Setting event_keys[] = {
    {"t", SETTING_NUMBER, ANY},     {"event", SETTING_TEXT},      {"entity", read_name_or_null},
    {"value", SETTING_NUMBER, ANY}, {"pos", SETTING_VECTOR, ANY}, {0},
};

// Keys that the public structs have too are declared with those, in take/member_tables.c.
static const struct {
    const Setting *keys;
    const Member *members[2];
} lines[] = {
    [LOG_LINE_HEADER] = {header_keys, {rt_shake_settings, rt_recording_settings}},
    [LOG_LINE_ENTITY] = {entity_keys, {rt_entity_settings}},
    [LOG_LINE_CAMERA] = {camera_keys, {rt_shake_settings, rt_rig_settings}},
    [LOG_LINE_INPUT] = {input_keys},
    [LOG_LINE_ENTITY_SAMPLE] = {entity_sample_keys},
    [LOG_LINE_CAMERA_SAMPLE] = {camera_sample_keys},
    [LOG_LINE_INPUT_SAMPLE] = {input_sample_keys},
    [LOG_LINE_TRAUMA] = {trauma_keys},
    [LOG_LINE_EVENT] = {event_keys},
};

static Setting field_for(const Member *member) {
    static FieldReader *const readers[] = {
        [MEMBER_NUMBER] = SETTING_NUMBER, [MEMBER_VECTOR] = SETTING_VECTOR,
        [MEMBER_CHOICE] = SETTING_CHOICE, [MEMBER_FLAG] = SETTING_BOOLEAN,
        [MEMBER_TEXT] = SETTING_TEXT,     [MEMBER_COLOR] = SETTING_COLOR};
    return (Setting){member->key, readers[member->type], 0,
                     member->low, member->high,          member->choices};
}

bool log_check_keys(LogLineKind kind, json_t *line, Report *report) {
    if (!lines[kind].members[0])
        return settings_read_json(lines[kind].keys, line, NULL, report);
    ARRAY(Setting) fields = {0};
    for (const Setting *field = lines[kind].keys; field->key; field++)
        PUSH(fields, *field);
    for (size_t i = 0; i < COUNT_OF(lines[kind].members); i++) {
        for (const Member *member = lines[kind].members[i]; member && member->key; member++)
            PUSH(fields, field_for(member));
    }
    for (RigInputId input = 0; kind == LOG_LINE_CAMERA && input < RIG_INPUT_COUNT; input++)
        PUSH(fields, (Setting){rt_rig_input_key(input), SETTING_TEXT});
    PUSH(fields, (Setting){0});
    bool valid = settings_read_json(fields.items, line, NULL, report);
    free(fields.items);
    return valid;
}
