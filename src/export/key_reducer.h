// Turns a value that is sampled all through a film into an animation channel with few keyframes.
#pragma once

#include "model/animation.h"

// When a sample was taken.
typedef struct {
    double film_time; // in seconds
    bool is_on_frame; // it is at a frame's own time, and not between two frames
} KeyTime;

// Set `path` and `component_count`, and leave the rest zero.
typedef struct {
    AnimationPath path;
    size_t component_count; // of one value
    ARRAY(double) times;
    ARRAY(double) values;
    size_t sub_frame_key_count; // how many keys follow the latest one that is on a frame
} KeyReducer;

// Add samples in the order of their times. Those between two frames are kept only if interpolation
// would miss one of them. Of a run of equal values, only the ends are kept.
void key_reducer_add_sample(KeyReducer *reducer, KeyTime time, const double *value);
// Whether its samples have more than one value.
bool key_reducer_has_motion(const KeyReducer *reducer);
// Moves the keys, of which there must be some, into a new channel for `node`.
void key_reducer_move_to_channel(KeyReducer *reducer, Animation *animation, int node);
void key_reducer_free(KeyReducer *reducer);
