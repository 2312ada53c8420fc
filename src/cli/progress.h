// Shows how far an export has come: a bar on a terminal, a line now and then anywhere else, or a
// line of JSON for each frame.
#pragma once

#include "export/export.h"

// Set the first two fields, and leave the rest zero.
typedef struct {
    int64_t total_frames;
    bool prints_json; // on standard output. The other forms go to standard error
    bool has_started;
    bool is_on_terminal;
    int64_t frames_done;
    int64_t resumed_frames; // that an earlier run had done
    double sub_frames_done; // motion-blur samples, as ExportProgress counts them
    int job_count;
    // These are seconds on the steady clock.
    double start_time;
    double warm_time; // when each job had finished its first frame
    double last_print_time;
    int bar_line_width; // the most characters that the bar's line has had
} ProgressMeter;

// An ExportJob's `on_progress`, whose `user` is a ProgressMeter.
void progress_meter_update(void *user, ExportProgress progress);
// Erases the bar, if there is one.
void progress_meter_clear(const ProgressMeter *meter);
double progress_meter_elapsed_seconds(const ProgressMeter *meter);
