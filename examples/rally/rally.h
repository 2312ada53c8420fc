// A rally stage. The road winds along +Z.
#pragma once

#include "common/debris.h"

#define WHEEL_RADIUS 0.46
#define ROAD_HALF_WIDTH 5.0
#define BARRIER_Z 358.0
#define FINISH_Z 425.0

double road_x(double z); // of its middle
double ground_height(double x, double z);
void declare_art(RetakeRecorder *recorder);
