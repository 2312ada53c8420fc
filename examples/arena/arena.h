// An arena duel: the state of the game, which bot.c reads and rules.c changes. Lengths are in
// metres, times in seconds, and angles in degrees. A tick is one fixed step of the game.
#pragma once

#include "../common/debris.h"

enum { CHEST_COUNT = 2, TRAP_COUNT = 3, SHOCKWAVE_FLAME_COUNT = 36 };
// The boss's fists hit the ground this many ticks into its slam.
enum { SLAM_IMPACT_TICK = 54 };

typedef enum {
    ACTION_NONE,
    ACTION_SLASH,
    ACTION_ROLL,
    ACTION_STAGGER,
    ACTION_SLAM,
    ACTION_FALL
} FighterAction;

typedef struct {
    RetakeId id;
    GameVector position, velocity;
    double yaw;
    double health;
    FighterAction action;
    int action_ticks; // since the action began
    RetakeAnimation animation;
} Fighter;

// A chest or a trap.
typedef struct {
    RetakeId id;
    RetakeId moving_part; // its lid or its spikes
    GameVector position;
    double trigger_time; // when it was opened or set off; 0 if it has not been
} ArenaProp;

// The ring that spreads from the boss's slam.
typedef struct {
    RetakeId id;
    RetakeId flames[SHOCKWAVE_FLAME_COUNT];
    GameVector centre;
    double radius; // 0 while there is no shockwave
} Shockwave;

// The hero's projectile.
typedef struct {
    RetakeId id;
    GameVector position, velocity;
    bool is_flying;
} Bolt;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    Fighter hero, boss;
    ArenaProp chests[CHEST_COUNT];
    ArenaProp traps[TRAP_COUNT];
    Shockwave shockwave;
    Bolt bolt;
    int slam_count, shot_count; // since the game began
    Debris debris;

    RetakeRig rig;
    RetakeRigState camera;
    RetakeShake shake;
    RetakeTrauma trauma;
} ArenaGame;

// The player's gamepad and mouse on one tick.
typedef struct {
    RetakeVec2 move_stick, look_stick;
    RetakeVec2 mouse_counts; // how far the mouse has moved since the last tick
    bool jump, dodge, attack, lock_on, crouch, aim; // whether each button is held
} ArenaInput;

// bot.c: chooses the player's input for this tick.
ArenaInput bot_play(const ArenaGame *game);
// rules.c: advances everything but the camera by one tick, and records it.
void step_world(ArenaGame *game, const ArenaInput *input);
// art.c: declares the level and every model as assets.
void declare_art(RetakeRecorder *recorder);
