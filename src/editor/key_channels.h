// The numbers that a path's keys give its camera over time, for the curve editor.
#pragma once

#include "editor/timeline_handles.h"

typedef enum {
    KEY_CHANNEL_X,
    KEY_CHANNEL_Y,
    KEY_CHANNEL_Z,
    KEY_CHANNEL_YAW,
    KEY_CHANNEL_PITCH,
    KEY_CHANNEL_ROLL,
    KEY_CHANNEL_FOV,
    KEY_CHANNEL_EXPOSURE,
    KEY_CHANNEL_COUNT
} KeyChannel;

typedef struct {
    const char *label, *unit;
    double min_range; // that a plot shows
    bool wraps;       // at 360
} KeyChannelInfo;

extern const KeyChannelInfo key_channel_table[KEY_CHANNEL_COUNT];

// In the space of the keys. The camera's type must be path.
double key_channel_value(Camera *camera, double clip_seconds, KeyChannel channel);
// Adds to one key's value, as one undo step.
bool key_channel_add(Document *document, TimelineHandleId id, KeyChannel channel, double change);
