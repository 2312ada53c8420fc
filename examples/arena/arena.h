// An arena duel. The state of the game, which the bot reads and game.c changes.
#pragma once

#include "common/debris.h"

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
    double yaw, health;
    FighterAction action;
    int action_ticks; // since it began
    RetakeAnimation animation;
} Fighter;

typedef struct {
    RetakeId id, moving_part; // the thing, and its lid or its spikes
    GameVector position;
    double trigger_time; // when it was opened or set off; 0 if it has not been
} ArenaProp;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    Fighter hero, boss;
    ArenaProp chests[2], traps[3];
    RetakeId wave, bolt;
    GameVector wave_centre, bolt_position, bolt_velocity;
    double wave_radius; // 0 if there is none
    int slam_count, bolt_count;
    Debris debris;
    RetakeRig rig;
    RetakeRigState camera;
    RetakeShake shake;
    RetakeTrauma trauma;
} ArenaGame;

// What a player's hands do on one tick.
typedef struct {
    RetakeVec2 move, look, mouse;
    bool jump, dodge, attack, lock, crouch, aim;
} ArenaInput;

ArenaInput bot_play(const ArenaGame *game);
void declare_art(RetakeRecorder *recorder);
