#include "take/track_layout.h"

#define CAMERA_LAYOUT                                                                              \
    {                                                                                              \
        .log_key = "camera", .width = 11, .keeps_omitted_values = true,                            \
        .values = {{"pos", POSE_POSITION, 3},                                                      \
                   {"rot", POSE_ROTATION, 4},                                                      \
                   {"fov", CAMERA_FOV, 1},                                                         \
                   {"ortho_height", CAMERA_ORTHO_HEIGHT, 1}},                                      \
        .initial_row = {[POSE_ROTATION + 3] = 1, [CAMERA_FOV] = 60},                               \
    }

static const TrackLayout layouts[KIND_COUNT] = {
    [KIND_ENTITY] = {.log_key = "entity",
                     .width = 15,
                     .keeps_omitted_values = true,
                     .values = {{"pos", POSE_POSITION, 3},
                                {"rot", POSE_ROTATION, 4},
                                {"scale", ENTITY_SCALE, 3},
                                {"spin", ENTITY_SPIN, 3}},
                     .initial_row = {[POSE_ROTATION + 3] = 1, [ENTITY_SCALE] = 1, 1, 1}},
    [KIND_ANIMATION] = {.log_key = "entity",
                        .width = 9,
                        .keeps_omitted_values = true,
                        .values = {{"anim", ANIMATION_CURRENT + PLAYBACK_CLIP, 1, VALUE_WORD},
                                   {"anim_time", ANIMATION_CURRENT + PLAYBACK_TIME, 1},
                                   {"anim_once", ANIMATION_CURRENT + PLAYBACK_ONCE, 1, VALUE_FLAG},
                                   {"anim_from", ANIMATION_PREVIOUS + PLAYBACK_CLIP, 1, VALUE_WORD},
                                   {"anim_from_time", ANIMATION_PREVIOUS + PLAYBACK_TIME, 1},
                                   {"anim_from_once", ANIMATION_PREVIOUS + PLAYBACK_ONCE, 1,
                                    VALUE_FLAG},
                                   {"anim_fade", ANIMATION_FADE, 1}},
                        .initial_row = {[ANIMATION_CURRENT] = -1, [ANIMATION_PREVIOUS] = -1}},
    [KIND_CAMERA] = CAMERA_LAYOUT,
    [KIND_SHAKEN_CAMERA] = CAMERA_LAYOUT,
    [KIND_FOCUS] = {.log_key = "camera",
                    .width = 4,
                    .keeps_omitted_values = true,
                    .values = {{"subject", FOCUS_SUBJECT, 1, VALUE_ENTITY},
                               {"target", FOCUS_TARGET, 1, VALUE_ENTITY}},
                    .initial_row = {[FOCUS_SUBJECT] = -1, [FOCUS_TARGET] = -1}},
    [KIND_TRAUMA] = {.log_key = "camera", .width = 4, .values = {{"trauma", TRAUMA_AMOUNT, 1}}},
    [KIND_INPUT] = {.log_key = "input", .width = 3, .values = {{"value", INPUT_VALUE, 1}}},
    [KIND_EVENT] = {.width = 8,
                    .values = {{"event", EVENT_NAME, 1, VALUE_WORD},
                               {"entity", EVENT_ENTITY, 1, VALUE_ENTITY},
                               {"value", EVENT_VALUE, 1},
                               {"pos", EVENT_POSITION, 3}},
                    .initial_row = {[EVENT_NAME] = -1, [EVENT_ENTITY] = -1}},
    [KIND_RIG] = {.log_key = "camera",
                  .width = RIG_ROW_WIDTH,
                  .keeps_omitted_values = true,
                  .values = {{"rig", RIG_SECONDS, RIG_ROW_WIDTH - RIG_SECONDS}}},
    [KIND_RIG_TUNING] = {.log_key = "camera",
                         .width = TUNING_ROW_WIDTH,
                         .keeps_omitted_values = true,
                         .values = {{"rig_settings", TUNING_VALUES,
                                     TUNING_ROW_WIDTH - TUNING_VALUES}}},
};

const TrackLayout *rt_track_layout(DefinitionKind kind) {
    return &layouts[kind];
}
