// Pieces that fly, bounce and shrink away, such as rubble, wreckage and what gives off sparks.
#pragma once

#include "game.h"

enum { MAX_DEBRIS_PIECES = 96 };

typedef struct {
    RetakeId id;
    GameVector position, velocity;
    GameVector angles;           // yaw, pitch and roll
    GameVector angular_velocity; // of each of those angles, in degrees a second
    double seconds_left;         // 0 or less in a free slot
} DebrisPiece;

// Set `ground_height`, and leave the rest zero.
typedef struct {
    double (*ground_height)(double x, double z);
    DebrisPiece pieces[MAX_DEBRIS_PIECES]; // a ring, in which a new piece replaces the oldest
    int spawn_count;                       // since the game began
} Debris;

// Pieces that are thrown from one point at once.
typedef struct {
    RetakeEntity entity; // how each piece is declared
    int count;
    GameVector position, velocity;
    double velocity_spread; // each piece's velocity differs by up to this along each axis
    double lifetime_seconds;
} DebrisBurst;

void debris_spawn(Debris *debris, RetakeRecorder *recorder, const DebrisBurst *burst);
// Moves every piece by one tick, and records it.
void debris_step(Debris *debris, RetakeRecorder *recorder);
