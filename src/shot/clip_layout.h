// Works out one clip's time, for timeline.c.
#pragma once

#include "shot/timeline.h"

typedef struct {
    const Shot *shot;
    Clip *clip;
    const Clip *previous;         // in the shot, even if it is trimmed away; or NULL
    const Settings *trim_options; // their `from` and `to` trim the whole film
    double untrimmed_film_start;  // where the clip would start if nothing were trimmed
    Report *report;
    double from, to; // the clip's ends in world time, before trimming; clip_lay_out sets them
} ClipLayout;

// Opens the clip's replay, resolves its times, builds its time map and trims it. Its length stays 0
// if it is trimmed away altogether.
bool clip_lay_out(ClipLayout *layout, ReplayCache *replays);
void clip_free_time(Clip *clip);
