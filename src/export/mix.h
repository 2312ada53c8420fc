// A film's sound: music on its own clock, and events' sounds on the world's, through a limiter.
#pragma once

#include "media/sound.h"
#include "shot/timeline.h"

typedef struct Mix Mix;

bool mix_is_wanted(const Timeline *timeline);
// The timeline must outlive it. NULL on failure.
Mix *mix_create(const Timeline *timeline, Report *report);
void mix_destroy(Mix *mix);
// Fits Delivery's `play`. A sample depends only on its number, but they must be asked for in order.
void mix_play(void *self, int64_t first, Sound *samples, size_t count);
