// An arena duel. The state of the game, which the bot reads and game.c changes.
#pragma once

#include "common/debris.h"

typedef enum { FREE, SLASHING, ROLLING, HURT, SLAMMING, FALLEN } Action;

typedef struct {
    RetakeId id;
    Vec at, velocity;
    double yaw, health;
    Action action;
    int action_ticks; // since it began
    RetakeAnimation animation;
} Fighter;

typedef struct {
    RetakeId id, moving; // the thing, and its lid or its spikes
    Vec at;
    double sprung; // when it was opened or set off; 0 if it has not been
} Fixture;

typedef struct {
    RetakeRecorder *recorder;
    double time;
    Fighter hero, boss;
    Fixture chests[2], traps[3];
    RetakeId wave, bolt;
    Vec wave_centre, bolt_at, bolt_velocity;
    double wave_radius; // 0 if there is none
    int slams, bolts;
    Debris debris;
    RetakeRig rig;
    RetakeRigState camera;
    RetakeShake shake;
    RetakeTrauma trauma;
} Game;

// What a player's hands do on one tick.
typedef struct {
    RetakeVec2 move, look, mouse;
    bool jump, dodge, attack, lock, crouch, aim;
} Pad;

Pad bot_play(const Game *game);
void declare_art(RetakeRecorder *recorder);
