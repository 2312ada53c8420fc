#include "take/kinds.h"

#define CAMERA_LAYOUT                                                                              \
    {                                                                                              \
        .key = "camera", .width = 11, .keeps = true,                                               \
        .values = {{"pos", POSE_POS, 3},                                                           \
                   {"rot", POSE_ROT, 4},                                                           \
                   {"fov", CAMERA_FOV, 1},                                                         \
                   {"ortho_height", CAMERA_HEIGHT, 1}},                                            \
        .initial = {[POSE_ROT + 3] = 1, [CAMERA_FOV] = 60},                                        \
    }

static const Layout layouts[KIND_COUNT] = {
    [KIND_ENTITY] = {.key = "entity",
                     .width = 15,
                     .keeps = true,
                     .values = {{"pos", POSE_POS, 3},
                                {"rot", POSE_ROT, 4},
                                {"scale", ENTITY_SCALE, 3},
                                {"spin", ENTITY_SPIN, 3}},
                     .initial = {[POSE_ROT + 3] = 1, [ENTITY_SCALE] = 1, 1, 1}},
    [KIND_ANIMATION] = {.key = "entity",
                        .width = 9,
                        .keeps = true,
                        .values = {{"anim", ANIMATION_PLAY + PLAY_CLIP, 1, VALUE_WORD},
                                   {"anim_time", ANIMATION_PLAY + PLAY_TIME, 1},
                                   {"anim_once", ANIMATION_PLAY + PLAY_ONCE, 1, VALUE_FLAG},
                                   {"anim_from", ANIMATION_FROM + PLAY_CLIP, 1, VALUE_WORD},
                                   {"anim_from_time", ANIMATION_FROM + PLAY_TIME, 1},
                                   {"anim_from_once", ANIMATION_FROM + PLAY_ONCE, 1, VALUE_FLAG},
                                   {"anim_fade", ANIMATION_FADE, 1}},
                        .initial = {[ANIMATION_PLAY] = -1, [ANIMATION_FROM] = -1}},
    [KIND_CAMERA] = CAMERA_LAYOUT,
    [KIND_SHAKEN] = CAMERA_LAYOUT,
    [KIND_FOCUS] = {.key = "camera",
                    .width = 4,
                    .keeps = true,
                    .values = {{"subject", FOCUS_SUBJECT, 1, VALUE_ENTITY},
                               {"target", FOCUS_TARGET, 1, VALUE_ENTITY}},
                    .initial = {[FOCUS_SUBJECT] = -1, [FOCUS_TARGET] = -1}},
    [KIND_TRAUMA] = {.key = "camera", .width = 4, .values = {{"trauma", TRAUMA_AMOUNT, 1}}},
    [KIND_INPUT] = {.key = "input", .width = 3, .values = {{"value", INPUT_VALUE, 1}}},
    [KIND_EVENT] = {.width = 8,
                    .values = {{"event", EVENT_NAME, 1, VALUE_WORD},
                               {"entity", EVENT_ENTITY, 1, VALUE_ENTITY},
                               {"value", EVENT_VALUE, 1},
                               {"pos", EVENT_POS, 3}},
                    .initial = {[EVENT_NAME] = -1, [EVENT_ENTITY] = -1}},
    [KIND_RIG] = {.key = "camera",
                  .width = RIG_WIDTH,
                  .keeps = true,
                  .values = {{"rig", RIG_SECONDS, RIG_WIDTH - RIG_SECONDS}}},
    [KIND_TUNING] = {.key = "camera",
                     .width = TUNING_WIDTH,
                     .keeps = true,
                     .values = {{"rig_settings", TUNING_VALUES, TUNING_WIDTH - TUNING_VALUES}}},
};

const Layout *rt_layout(Kind kind) {
    return &layouts[kind];
}
