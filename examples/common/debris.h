// Bits that fly, bounce and shrink away: sparks, rubble and wreckage.
#pragma once

#include "game.h"

typedef struct {
    RetakeId id;
    Vec at, velocity, angles, spin;
    double life; // seconds left
} Bit;

typedef struct {
    double (*ground)(double x, double z);
    Bit bits[96];
    int count; // ever thrown; the oldest make way
} Debris;

// Throws `count` new entities from a point, each with `velocity` and up to `scatter` more.
void debris_burst(Debris *debris, RetakeRecorder *recorder, RetakeEntity look, int count, Vec at,
                  Vec velocity, double scatter, double life);
// Moves and records them.
void debris_step(Debris *debris, RetakeRecorder *recorder);
