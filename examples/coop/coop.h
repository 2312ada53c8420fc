// A co-op run along +Z. Four trails start as one, part in pairs, part again, and meet at a beacon.
#pragma once

#include "common/debris.h"

enum { PLAYER_COUNT = 4, LOGS_PER_TRAIL = 3 };
#define GOAL_Z 112.0

GameVector trail_at(int player, double z);
double log_z(int player, int number); // where a log lies across the trail
double ground_height(double x, double z);
void declare_art(RetakeRecorder *recorder);
