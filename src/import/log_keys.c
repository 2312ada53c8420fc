#include "import/log_keys.h"

#include "base/memory.h"
#include "import/stand_ins.h"
#include "take/axes.h"
#include "take/kinds.h"
#include "take/members.h"
#include "take/rig.h"

#define ANY .low = -VALUE_LIMIT, .high = VALUE_LIMIT
#define FROM_ZERO .low = 0, .high = VALUE_LIMIT

static bool read_name_or_null(const Field *field, json_t *value, void *out, Report *report) {
    return json_is_null(value) || rt_read_text(field, value, out, report);
}

static bool read_size(const Field *field, json_t *value, void *out, Report *report) {
    return (json_is_number(value) ? rt_read_number : rt_read_vector)(field, value, out, report);
}

// As many numbers as the field's `low` says.
static bool read_row(const Field *field, json_t *value, void *out, Report *report) {
    (void)out;
    double numbers[ROW_MAX_WIDTH];
    char expected[32];
    snprintf(expected, sizeof expected, "a list of %g numbers", field->low);
    return rt_json_get_numbers(value, numbers, (size_t)field->low) ||
           rt_fail_expected(expected, value, report);
}

#define SEED                                                                                       \
    { "seed", rt_read_integer, .low = -0x1p53, .high = 0x1p53 }

static const Field header_keys[] = {
    {"retake_log", rt_read_integer, .low = LOG_VERSION, .high = LOG_VERSION},
    {"axes", rt_read_choice, .choices = AXES_NAMES},
    {"start", rt_read_number, ANY},
    {"sun.shadows", rt_read_flag},
    {"level_once", rt_read_flag},
    {"stage", rt_read_flag},
    {"ground", rt_read_choice, .choices = GROUND_NAMES},
    {"ground_height", rt_read_number, ANY},
    SEED,
    {0},
};

static const Field entity_keys[] = {
    {"entity", rt_read_text},
    {"parent", read_name_or_null},
    {"shape", rt_read_choice, .choices = SHAPE_NAMES},
    {"size", read_size, FROM_ZERO},
    {"opacity", rt_read_number, .low = 0, .high = 1},
    {"effect.kind", rt_read_choice, .choices = EFFECT_NAMES},
    {"type", rt_read_text},
    {"stand_in", rt_read_choice, .choices = STAND_IN_NAMES},
    {"paint", rt_read_color},
    {"reversed", rt_read_flag},
    {"ghost", rt_read_integer, .low = 1, .high = 1e6},
    {0},
};

static const Field camera_keys[] = {{"camera", rt_read_text}, SEED, {0}};

static const Field input_keys[] = {
    {"input", rt_read_text},
    {"kind", rt_read_choice, .choices = "level|delta"},
    {0},
};

static const Field entity_sample_keys[] = {
    {"t", rt_read_number, ANY},
    {"entity", rt_read_text},
    {"pos", rt_read_vector, ANY},
    {"rot", rt_read_rotation},
    {"scale", rt_read_vector, ANY},
    {"spin", rt_read_vector, ANY},
    {"anim", read_name_or_null},
    {"anim_time", rt_read_number, ANY},
    {"anim_once", rt_read_flag},
    {"anim_from", read_name_or_null},
    {"anim_from_time", rt_read_number, ANY},
    {"anim_from_once", rt_read_flag},
    {"anim_fade", rt_read_number, .low = 0, .high = 1},
    {"teleport", rt_read_flag},
    {"gone", rt_read_flag},
    {0},
};

static const Field camera_sample_keys[] = {
    {"t", rt_read_number, ANY},
    {"camera", rt_read_text},
    {"pos", rt_read_vector, ANY},
    {"rot", rt_read_rotation},
    {"fov", rt_read_number, .low = 0.01, .high = 179},
    {"ortho_height", rt_read_number, FROM_ZERO},
    {"subject", read_name_or_null},
    {"target", read_name_or_null},
    {"teleport", rt_read_flag},
    {"shaken", rt_read_flag},
    {"rig", read_row, .low = RIG_WIDTH - RIG_SECONDS},
    {"rig_settings", read_row, .low = TUNING_WIDTH - TUNING_VALUES},
    {0},
};

static const Field input_sample_keys[] = {
    {"t", rt_read_number, ANY},
    {"input", rt_read_text},
    {"value", rt_read_number, ANY},
    {0},
};

static const Field trauma_keys[] = {
    {"t", rt_read_number, ANY},
    {"trauma", rt_read_number, FROM_ZERO},
    {"camera", rt_read_text},
    {0},
};

static const Field event_keys[] = {
    {"t", rt_read_number, ANY},     {"event", rt_read_text},      {"entity", read_name_or_null},
    {"value", rt_read_number, ANY}, {"pos", rt_read_vector, ANY}, {0},
};

// Keys that the public structs have too are declared with those, in take/member_tables.c.
static const struct {
    const Field *keys;
    const Member *members[2];
} lines[] = {
    [LINE_HEADER] = {header_keys, {rt_shake_members, rt_recording_members}},
    [LINE_ENTITY] = {entity_keys, {rt_entity_members}},
    [LINE_CAMERA] = {camera_keys, {rt_shake_members, rt_rig_members}},
    [LINE_INPUT] = {input_keys},
    [LINE_ENTITY_SAMPLE] = {entity_sample_keys},
    [LINE_CAMERA_SAMPLE] = {camera_sample_keys},
    [LINE_INPUT_SAMPLE] = {input_sample_keys},
    [LINE_TRAUMA] = {trauma_keys},
    [LINE_EVENT] = {event_keys},
};

static Field field_for(const Member *member) {
    static FieldReader *const readers[] = {
        [MEMBER_NUMBER] = rt_read_number, [MEMBER_VECTOR] = rt_read_vector,
        [MEMBER_CHOICE] = rt_read_choice, [MEMBER_FLAG] = rt_read_flag,
        [MEMBER_TEXT] = rt_read_text,     [MEMBER_COLOR] = rt_read_color};
    return (Field){member->key, readers[member->type], 0,
                   member->low, member->high,          member->choices};
}

bool log_check_keys(LineKind kind, json_t *line, Report *report) {
    if (!lines[kind].members[0])
        return rt_schema_read(lines[kind].keys, line, NULL, report);
    ARRAY(Field) fields = {0};
    for (const Field *field = lines[kind].keys; field->path; field++)
        PUSH(fields, *field);
    for (size_t i = 0; i < COUNT_OF(lines[kind].members); i++) {
        for (const Member *member = lines[kind].members[i]; member && member->key; member++)
            PUSH(fields, field_for(member));
    }
    for (RigInput input = 0; kind == LINE_CAMERA && input < RIG_INPUTS; input++)
        PUSH(fields, (Field){rt_rig_input_key(input), rt_read_text});
    PUSH(fields, (Field){0});
    bool valid = rt_schema_read(fields.items, line, NULL, report);
    free(fields.items);
    return valid;
}
