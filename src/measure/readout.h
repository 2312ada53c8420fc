// The values of a frame's readouts: its timecode, its time and its subject's speed.
#pragma once

#include "scene/scene.h"
#include "shot/settings.h"

enum { READOUT_TEXT_SIZE = 48 };

// Writes HH:MM:SS:FF. It is a non-drop-frame timecode, counted at the nearest whole frame rate.
void readout_format_timecode(int64_t frame, FrameRate fps, char text[READOUT_TEXT_SIZE]);
// Writes minutes and seconds, to a millisecond.
void readout_format_time(double seconds, char text[READOUT_TEXT_SIZE]);
// A body's mean speed over a tenth of a second of world time. NAN while it does not exist.
double readout_speed(const Scene *scene, int body, SampleTime when, SpeedUnit unit);
