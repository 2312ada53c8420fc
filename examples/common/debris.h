// Bits that fly, bounce and shrink away: sparks, rubble and wreckage.
#pragma once

#include "game.h"

typedef struct {
    RetakeId id;
    GameVector position, velocity, angles, spin;
    double seconds_left; // seconds left
} DebrisPiece;

typedef struct {
    double (*ground_height)(double x, double z);
    DebrisPiece pieces[96];
    int spawn_count; // ever thrown; the oldest make way
} Debris;

// Throws `count` new entities from a point, each with `velocity` and up to `scatter` more.
void debris_spawn(Debris *debris, RetakeRecorder *recorder, RetakeEntity entity, int count,
                  GameVector position, GameVector velocity, double scatter,
                  double lifetime_seconds);
// Moves and records them.
void debris_step(Debris *debris, RetakeRecorder *recorder);
