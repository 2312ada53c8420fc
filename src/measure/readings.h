// What a frame's readouts say.
#pragma once

#include "scene/scene.h"
#include "shot/settings.h"

enum { READING_SIZE = 48 };

// Hours, minutes, seconds and frames. Frames are counted at the nearest whole rate, with none
// dropped.
void reading_of_frame(int64_t frame, Rate fps, char text[READING_SIZE]);
// Minutes and seconds, to a thousandth.
void reading_of_time(double seconds, char text[READING_SIZE]);
// In world time, over a tenth of a second. NAN while the body does not exist.
double reading_of_speed(const Scene *scene, int body, Moment moment, SpeedUnit unit);
