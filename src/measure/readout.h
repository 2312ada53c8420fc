// What a frame's readouts say.
#pragma once

#include "scene/scene.h"
#include "shot/settings.h"

enum { READOUT_TEXT_SIZE = 48 };

// Hours, minutes, seconds and frames. Frames are counted at the nearest whole rate, with none
// dropped.
void readout_format_timecode(int64_t frame, FrameRate fps, char text[READOUT_TEXT_SIZE]);
// Minutes and seconds, to a thousandth.
void readout_format_time(double seconds, char text[READOUT_TEXT_SIZE]);
// In world time, over a tenth of a second. NAN while the body does not exist.
double readout_speed(const Scene *scene, int body, SampleTime moment, SpeedUnit unit);
