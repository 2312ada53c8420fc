// What stays the same while a job's frames go to one file after another.
#pragma once

#include "export/export.h"
#include "export/mix.h"
#include "export/relay.h"
#include "film/spread.h"
#include "media/encoder.h"
#include "render/context.h"

typedef struct {
    const Job *job;
    Format format;
    FilmPart part; // the job's
    Shoot shoots[2];
    Mix *mix; // or NULL
    GlContext *context;
    Spread *spread;
    double sub_frames;
} Press;

// Close it even on failure.
bool press_open(Press *press, const Job *job, Report *report);
void press_close(Press *press);
// Whether the whole film could be written under the job's name, which parts do not show.
bool press_check(Press *press, Report *report);
bool press_start_drawing(Press *press, int64_t frame, Report *report); // unless it has
// Draws and writes a run of the job's frames. `written` may be NULL, or else hears of each.
bool press_run(Press *press, const char *path, FilmPart part, FrameListener written,
               Report *report);
