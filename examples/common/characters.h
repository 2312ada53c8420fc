// Skinned characters, and the cross-fade that an engine's animator would do.
//
// Their clips are idle, run, crouch, aim, jump and cheer, which loop, and slash, roll, slam, hurt
// and fall, which play once.
#pragma once

#include "low_poly.h"

// A knight 1.8 m tall, with its origin at its feet.
void declare_knight(RetakeRecorder *recorder, const char *name, HexColor color);
// The same skeleton in stone.
void declare_golem(RetakeRecorder *recorder, const char *name);

// Advances an animation by one tick, and fades to `clip` if that is not the one playing.
void advance_animation(RetakeAnimation *animation, const char *clip, bool once, double rate);
