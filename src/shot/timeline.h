// The time map: which clip each frame belongs to, and what world time it shows.
#pragma once

#include "shot/shot.h"

typedef struct {
    Settings settings;
    json_t *json;  // the merged layers, which own the settings' text
    size_t number; // in the shot
    double film_start;
    int64_t first_frame;
    double world_start, rate; // rate is world seconds per film second; negative plays backwards
} Clip;

typedef struct {
    ARRAY(Clip) clips;
    OutputSettings output;
    double replay_start, replay_end;
    int64_t frame_count;
} Timeline;

// Lays the shot's clips over a replay that runs between the two world times.
bool timeline_build(Timeline *timeline, const Shot *shot, double replay_start, double replay_end,
                    Report *report);
void timeline_free(Timeline *timeline);
bool timeline_check_time(double time, double replay_start, double replay_end, Report *report);

double timeline_film_time(const Timeline *timeline, int64_t frame);
const Clip *timeline_clip(const Timeline *timeline, int64_t frame);
// Follows the clip past its ends, but stays within the replay.
double timeline_world_time(const Timeline *timeline, const Clip *clip, double film_time);
// Puts the shot file and the clip before the report's message, as far as there are any.
bool timeline_fail_in_clip(const Shot *shot, size_t clip, Report *report);
