// The columns of each kind of track, with their keys and ranges in the log.
#include "take/track_layout.h"

#include "base/setting_table.h"

#define COLUMN(log_key, column, setting_type)                                                      \
    .key = (log_key), .offset = (column) * sizeof(double), .type = (setting_type)
#define ANY_VALUE RANGE(-MAX_STORED_VALUE, MAX_STORED_VALUE)
#define NOT_NEGATIVE RANGE(0, MAX_STORED_VALUE)
#define NAMES_ENTITY .flags = SETTING_FLAG_NAMES_ENTITY

static const Setting entity_values[] = {
    {COLUMN("pos", POSE_POSITION, SETTING_VECTOR), ANY_VALUE},
    {COLUMN("rot", POSE_ROTATION, SETTING_ROTATION)},
    {COLUMN("scale", ENTITY_SCALE, SETTING_VECTOR), ANY_VALUE},
    {COLUMN("spin", ENTITY_SPIN, SETTING_VECTOR), ANY_VALUE},
    {0},
};

static const Setting animation_values[] = {
    {COLUMN("anim", ANIMATION_CURRENT + PLAYBACK_CLIP, SETTING_TEXT_OR_NULL)},
    {COLUMN("anim_time", ANIMATION_CURRENT + PLAYBACK_TIME, SETTING_NUMBER), ANY_VALUE},
    {COLUMN("anim_once", ANIMATION_CURRENT + PLAYBACK_ONCE, SETTING_BOOLEAN)},
    {COLUMN("anim_from", ANIMATION_PREVIOUS + PLAYBACK_CLIP, SETTING_TEXT_OR_NULL)},
    {COLUMN("anim_from_time", ANIMATION_PREVIOUS + PLAYBACK_TIME, SETTING_NUMBER), ANY_VALUE},
    {COLUMN("anim_from_once", ANIMATION_PREVIOUS + PLAYBACK_ONCE, SETTING_BOOLEAN)},
    {COLUMN("anim_fade", ANIMATION_FADE, SETTING_NUMBER), RANGE(0, 1)},
    {0},
};

static const Setting camera_values[] = {
    {COLUMN("pos", POSE_POSITION, SETTING_VECTOR), ANY_VALUE},
    {COLUMN("rot", POSE_ROTATION, SETTING_ROTATION)},
    {COLUMN("fov", CAMERA_FOV, SETTING_NUMBER), RANGE(0.01, 179)},
    {COLUMN("ortho_height", CAMERA_ORTHO_HEIGHT, SETTING_NUMBER), NOT_NEGATIVE},
    {0},
};

static const Setting focus_values[] = {
    {COLUMN("subject", FOCUS_SUBJECT, SETTING_TEXT_OR_NULL), NAMES_ENTITY},
    {COLUMN("target", FOCUS_TARGET, SETTING_TEXT_OR_NULL), NAMES_ENTITY},
    {0},
};

// TRAUMA_LEVEL has no key, since it follows from the amounts.
static const Setting trauma_values[] = {
    {COLUMN("trauma", TRAUMA_AMOUNT, SETTING_NUMBER), NOT_NEGATIVE},
    {0},
};

static const Setting input_values[] = {
    {COLUMN("value", INPUT_VALUE, SETTING_NUMBER), ANY_VALUE},
    {0},
};

static const Setting event_values[] = {
    {COLUMN("event", EVENT_NAME, SETTING_TEXT)},
    {COLUMN("entity", EVENT_ENTITY, SETTING_TEXT_OR_NULL), NAMES_ENTITY},
    {COLUMN("value", EVENT_VALUE, SETTING_NUMBER), ANY_VALUE},
    {COLUMN("pos", EVENT_POSITION, SETTING_VECTOR), ANY_VALUE},
    {COLUMN("target", EVENT_TARGET, SETTING_TEXT_OR_NULL), NAMES_ENTITY},
    {COLUMN("text", EVENT_TEXT, SETTING_TEXT)},
    {0},
};

static const Setting rig_values[] = {
    {COLUMN("rig", RIG_SECONDS, SETTING_NUMBER_ARRAY), .array_length = RIG_ROW_WIDTH - RIG_SECONDS},
    {0},
};

static const Setting rig_tuning_values[] = {
    {COLUMN("rig_settings", TUNING_VALUES, SETTING_NUMBER_ARRAY),
     .array_length = TUNING_ROW_WIDTH - TUNING_VALUES},
    {0},
};

static const Setting appearance_values[] = {
    {COLUMN("model", APPEARANCE_MODEL, SETTING_TEXT_OR_NULL),
     .flags = SETTING_FLAG_NAMES_FILE | SETTING_FLAG_NAMES_MODEL},
    {COLUMN("color", APPEARANCE_COLOR, SETTING_COLOR)},
    {COLUMN("opacity", APPEARANCE_OPACITY, SETTING_NUMBER), RANGE(0, 1)},
    {COLUMN("glow", APPEARANCE_GLOW, SETTING_NUMBER), RANGE(0, 1e4)},
    {COLUMN("light", APPEARANCE_LIGHT, SETTING_NUMBER), RANGE(0, 1e9)},
    {COLUMN("frame", APPEARANCE_FRAME, SETTING_NUMBER), RANGE(0, UINT32_MAX)},
    {COLUMN("material_start", APPEARANCE_MATERIAL_START, SETTING_NUMBER), NOT_NEGATIVE},
    {0},
};

static const Setting named_values[] = {
    {COLUMN("value", VALUE_NUMBER, SETTING_NUMBER), ANY_VALUE},
    {COLUMN("text", VALUE_TEXT, SETTING_TEXT)},
    {0},
};

static const Setting sound_values[] = {
    {COLUMN("sound", SOUND_ASSET, SETTING_TEXT_OR_NULL), .flags = SETTING_FLAG_NAMES_FILE},
    {COLUMN("entity", SOUND_ENTITY, SETTING_TEXT_OR_NULL), NAMES_ENTITY},
    {COLUMN("pos", SOUND_POSITION, SETTING_VECTOR), ANY_VALUE},
    {COLUMN("gain", SOUND_GAIN, SETTING_NUMBER), RANGE(0, 100)},
    {COLUMN("pitch", SOUND_PITCH, SETTING_NUMBER), RANGE(0.01, 100)},
    {COLUMN("distance", SOUND_DISTANCE, SETTING_NUMBER), NOT_NEGATIVE},
    {COLUMN("max_distance", SOUND_MAX_DISTANCE, SETTING_NUMBER), NOT_NEGATIVE},
    {0},
};

enum { ROTATION_W = POSE_ROTATION + 3, INITIAL_FOV_DEGREES = 60, NO_DEFINITION = -1 };

#define CAMERA_LAYOUT                                                                              \
    .log_key = "camera", .width = CAMERA_ROW_WIDTH, .keeps_omitted_values = true,                  \
    .values = camera_values, .initial_row = {[ROTATION_W] = 1, [CAMERA_FOV] = INITIAL_FOV_DEGREES}

#define SOUND_LAYOUT                                                                               \
    .width = SOUND_ROW_WIDTH, .values = sound_values,                                              \
    .initial_row = {[SOUND_ASSET] = NO_DEFINITION,                                                 \
                    [SOUND_ENTITY] = NO_DEFINITION,                                                \
                    [SOUND_POSITION] = NO_POSITION,                                                \
                    [SOUND_GAIN] = 1,                                                              \
                    [SOUND_PITCH] = 1}

static const TrackLayout layouts[KIND_COUNT] = {
    [KIND_ENTITY] = {.log_key = "entity",
                     .width = ENTITY_ROW_WIDTH,
                     .keeps_omitted_values = true,
                     .values = entity_values,
                     .initial_row = {[ROTATION_W] = 1, [ENTITY_SCALE] = 1, 1, 1}},
    [KIND_ANIMATION] = {.log_key = "entity",
                        .width = ANIMATION_ROW_WIDTH,
                        .keeps_omitted_values = true,
                        .values = animation_values,
                        .initial_row = {[ANIMATION_CURRENT + PLAYBACK_CLIP] = NO_DEFINITION,
                                        [ANIMATION_PREVIOUS + PLAYBACK_CLIP] = NO_DEFINITION}},
    [KIND_CAMERA] = {CAMERA_LAYOUT},
    [KIND_SHAKEN_CAMERA] = {CAMERA_LAYOUT},
    [KIND_FOCUS] =
        {.log_key = "camera",
         .width = FOCUS_ROW_WIDTH,
         .keeps_omitted_values = true,
         .values = focus_values,
         .initial_row = {[FOCUS_SUBJECT] = NO_DEFINITION, [FOCUS_TARGET] = NO_DEFINITION}},
    [KIND_TRAUMA] = {.log_key = "camera", .width = TRAUMA_ROW_WIDTH, .values = trauma_values},
    [KIND_INPUT] = {.log_key = "input", .width = INPUT_ROW_WIDTH, .values = input_values},
    [KIND_EVENT] = {.width = EVENT_ROW_WIDTH,
                    .values = event_values,
                    .initial_row = {[EVENT_NAME] = NO_DEFINITION,
                                    [EVENT_ENTITY] = NO_DEFINITION,
                                    [EVENT_TARGET] = NO_DEFINITION,
                                    [EVENT_TEXT] = NO_DEFINITION}},
    [KIND_RIG] = {.log_key = "camera",
                  .width = RIG_ROW_WIDTH,
                  .keeps_omitted_values = true,
                  .values = rig_values},
    [KIND_RIG_TUNING] = {.log_key = "camera",
                         .width = TUNING_ROW_WIDTH,
                         .keeps_omitted_values = true,
                         .values = rig_tuning_values},
    [KIND_APPEARANCE] = {.log_key = "entity",
                         .width = APPEARANCE_ROW_WIDTH,
                         .keeps_omitted_values = true,
                         .restarts_when_gone = true,
                         .values = appearance_values,
                         .initial_row = {[APPEARANCE_MODEL] = AS_DECLARED,
                                         AS_DECLARED,
                                         AS_DECLARED,
                                         AS_DECLARED,
                                         AS_DECLARED,
                                         AS_DECLARED,
                                         AS_DECLARED}},
    [KIND_VALUE] = {.log_key = "name",
                    .width = VALUE_ROW_WIDTH,
                    .values = named_values,
                    .initial_row = {[VALUE_TEXT] = NO_DEFINITION}},
    [KIND_ONE_SHOT] = {SOUND_LAYOUT},
    [KIND_SOUND_LOOP] = {.log_key = "loop",
                         .keeps_omitted_values = true,
                         .restarts_when_gone = true,
                         SOUND_LAYOUT},
};

const TrackLayout *rt_track_layout(DefinitionKind kind) {
    return &layouts[kind];
}

DefinitionKind rt_track_value_referent_kind(const Setting *value) {
    if (value->flags & SETTING_FLAG_NAMES_ENTITY)
        return KIND_ENTITY;
    if (value->flags & SETTING_FLAG_NAMES_FILE)
        return KIND_ASSET;
    if (value->type == SETTING_TEXT || value->type == SETTING_TEXT_OR_NULL)
        return KIND_INTERNED_NAME;
    return KIND_UNKNOWN;
}
