// A player model's animation.cfg: which of its frames each animation plays.
#pragma once

#include "base/report.h"

// The first six, of dying and being dead, are for both the legs and the torso.
enum {
    TORSO_GESTURE = 6,
    TORSO_ATTACK,
    TORSO_MELEE_ATTACK,
    TORSO_DROP,
    TORSO_RAISE,
    TORSO_STAND,
    TORSO_MELEE_STAND,
    LEGS_WALK_CROUCHED,
    LEGS_WALK,
    LEGS_IDLE = 22,
    LEGS_IDLE_CROUCHED,
    LEGS_TURN,
    LEGS_BACK_CROUCHED = 32,
    LEGS_WALK_BACK,
    PLAYER_ANIMATION_COUNT
};

// A state's value also has a bit that flips when the animation starts again.
static inline int animation_number(int value) {
    const int number = value & 127;
    return number < PLAYER_ANIMATION_COUNT ? number : 0;
}

typedef struct {
    int first_frame, frame_count; // of the legs' or the torso's own model
    bool loops, is_reversed;
    double frame_seconds;
} PlayerAnimation;

typedef struct {
    PlayerAnimation animations[PLAYER_ANIMATION_COUNT];
    bool has_fixed_legs, has_fixed_torso;
    const char *footsteps; // the start of its sounds' names
} AnimationSet;

bool animation_set_parse(const char *text, AnimationSet *set, Report *report);
const char *player_animation_name(int number);
// The model's frame after that many steps. An animation that does not loop holds its last.
int player_animation_frame(const PlayerAnimation *animation, int step);
