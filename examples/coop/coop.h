// A co-op run along +Z: what its game and its art share. Four trails start as one, part in pairs,
// part again, and meet at a beacon.
#pragma once

#include "../common/debris.h"

enum { PLAYER_COUNT = 4, LOGS_PER_TRAIL = 3 };
#define GOAL_Z 112.0

// The name of each player's model.
extern const char *const player_models[PLAYER_COUNT];

// The point on the ground in the middle of a player's trail.
GameVector trail_point(int player, double z);
// Where a fallen log lies across a player's trail.
double fallen_log_z(int player, int log_index);
double ground_height(double x, double z);
// Declares the level and every model as assets.
void declare_art(RetakeRecorder *recorder);
