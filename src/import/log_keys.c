// Checks a log's lines against the take's own tables: take/declaration_tables.c for declarations,
// and take/track_layout.c for samples. Only the keys that a take stores in some other way are
// declared here. Nothing is read into a struct, so these rows have no offsets.
#include "import/log_keys.h"

#include <assert.h>

#include "base/setting_table.h"
#include "io/settings_json.h"
#include "take/axes.h"
#include "take/declarations.h"

static const Setting format_keys[] = {
    {.key = "retake_log", .type = SETTING_INTEGER, RANGE(LOG_VERSION, LOG_VERSION)},
    {.key = "axes", .type = SETTING_CHOICE, .choices = rt_axes_names},
    {0},
};

static const Setting time_key[] = {
    {.key = "t", .type = SETTING_NUMBER, RANGE(-MAX_STORED_VALUE, MAX_STORED_VALUE)},
    {0},
};

// These five name the definition that a line is about.
static const Setting entity_key[] = {{.key = "entity", .type = SETTING_TEXT}, {0}};
static const Setting camera_key[] = {{.key = "camera", .type = SETTING_TEXT}, {0}};
static const Setting input_key[] = {{.key = "input", .type = SETTING_TEXT}, {0}};
static const Setting loop_key[] = {{.key = "loop", .type = SETTING_TEXT}, {0}};
static const Setting name_key[] = {{.key = "name", .type = SETTING_TEXT}, {0}};

static const Setting seed_key[] = {{.key = "seed", .type = SETTING_INTEGER, SEED_RANGE}, {0}};

static const Setting first_person_key[] = {{.key = "first_person", .type = SETTING_BOOLEAN}, {0}};

static const Setting gone_key[] = {{.key = "gone", .type = SETTING_BOOLEAN}, {0}};

static const Setting entity_flag_keys[] = {
    {.key = "teleport", .type = SETTING_BOOLEAN},
    {.key = "gone", .type = SETTING_BOOLEAN},
    {0},
};

static const Setting camera_flag_keys[] = {
    {.key = "teleport", .type = SETTING_BOOLEAN},
    {.key = "shaken", .type = SETTING_BOOLEAN},
    {0},
};

static const Setting *values_of(DefinitionKind kind) {
    return rt_track_layout(kind)->values;
}

#define TABLES(...) ((const Setting *const[]){__VA_ARGS__, NULL})

bool log_check_keys(LogLineKind kind, json_t *line, Report *report) {
    switch (kind) {
    case LOG_LINE_HEADER:
        return settings_check_json(TABLES(format_keys, rt_recording_settings, rt_shake_settings),
                                   line, report);
    case LOG_LINE_ENTITY:
        return settings_check_json(TABLES(entity_key, rt_entity_settings), line, report);
    case LOG_LINE_CAMERA:
        return settings_check_json(TABLES(camera_key, seed_key, first_person_key, rt_shake_settings,
                                          rt_rig_settings, rt_rig_input_settings),
                                   line, report);
    case LOG_LINE_INPUT:
        return settings_check_json(TABLES(input_key, rt_input_settings), line, report);
    case LOG_LINE_ENTITY_SAMPLE:
        return settings_check_json(TABLES(time_key, entity_key, values_of(KIND_ENTITY),
                                          values_of(KIND_ANIMATION), values_of(KIND_APPEARANCE),
                                          entity_flag_keys),
                                   line, report);
    case LOG_LINE_CAMERA_SAMPLE:
        return settings_check_json(TABLES(time_key, camera_key, values_of(KIND_CAMERA),
                                          values_of(KIND_FOCUS), camera_flag_keys,
                                          values_of(KIND_RIG), values_of(KIND_RIG_TUNING)),
                                   line, report);
    case LOG_LINE_INPUT_SAMPLE:
        return settings_check_json(TABLES(time_key, input_key, values_of(KIND_INPUT)), line,
                                   report);
    case LOG_LINE_VALUE:
        return settings_check_json(TABLES(time_key, name_key, values_of(KIND_VALUE)), line, report);
    case LOG_LINE_ONE_SHOT:
        return settings_check_json(TABLES(time_key, values_of(KIND_ONE_SHOT)), line, report);
    case LOG_LINE_SOUND_LOOP:
        return settings_check_json(TABLES(time_key, loop_key, values_of(KIND_SOUND_LOOP), gone_key),
                                   line, report);
    case LOG_LINE_TRAUMA:
        return settings_check_json(TABLES(time_key, values_of(KIND_TRAUMA), camera_key), line,
                                   report);
    default:
        assert(kind == LOG_LINE_EVENT);
        return settings_check_json(TABLES(time_key, values_of(KIND_EVENT)), line, report);
    }
}
