// Turns a value that is sampled through a film into an animation channel with few keys.
#pragma once

#include "model/animation.h"
#include "take/block.h"

// Film frames from a frame's own time. These follow it, and the last two are the next frame's, so
// that a cut or a teleport falls between two keys that no shutter reaches.
enum { BETWEEN_SAMPLES = 4 };
static const double BETWEEN[BETWEEN_SAMPLES] = {0.25, 0.49, -0.49, -0.25};

// Set `path` and `width`, and leave the rest zero.
typedef struct {
    AnimationPath path;
    size_t width;
    DoubleArray times, values;
    size_t pending_count; // keys since the last frame's
} KeyReducer;

// Samples between two frames are kept only where a straight line would miss them.
void key_reducer_add_sample(KeyReducer *keys, double time, const double *value, bool is_frame);
// Whether it has had more than one value.
bool key_reducer_has_motion(const KeyReducer *keys);
// Gives the keys to a new channel if `wanted`, and otherwise frees them.
void key_reducer_finish(KeyReducer *keys, Animation *animation, int node, bool wanted);
