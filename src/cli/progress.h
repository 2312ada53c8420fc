// How far an export has come: a bar on a terminal, and a line now and then anywhere else.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t total, done;
    int64_t resumed; // frames that were done before this run
    bool has_started;
    double sub_frames;
    double started, first_done, last_shown; // seconds on a steady clock
    bool on_terminal;
    bool as_json; // a line a frame, on standard output
} ProgressMeter;

// Fits Job's `progress`. `user` is a Progress with its `total` set.
void progress_meter_update(void *user, int64_t frames_done, double sub_frames_done);
// Wipes the bar, and gives the seconds since the start.
double progress_meter_finish(const ProgressMeter *progress);
