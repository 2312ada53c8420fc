// Skinned characters, and the cross-fade that an engine's animator would do.
//
// Their clips are idle, run, crouch, aim, jump and cheer, which loop, and slash, roll, slam, hurt
// and fall, which play once.
#pragma once

#include "low_poly.h"

// Declares the model of a knight 1.8 m tall, with its origin at its feet.
void declare_knight(RetakeRecorder *recorder, const char *asset_name, HexColor color);
// Declares the model of a stone golem, with the same skeleton and clips.
void declare_golem(RetakeRecorder *recorder, const char *asset_name);

// Advances an animation by one tick, at `speed` times the usual. If `clip` is not the one that is
// playing, a cross-fade to it begins.
void advance_animation(RetakeAnimation *animation, const char *clip, bool plays_once, double speed);
