// What stays the same while a job's frames go to one file after another.
#pragma once

#include "audio/mix.h"
#include "export/encode_queue.h"
#include "export/export.h"
#include "film/side_by_side.h"
#include "media/encoder.h"
#include "os/gl_context.h"

typedef struct {
    const ExportJob *job;
    OutputFormat format;
    FilmPart part; // the job's
    PreparedShot shoots[2];
    AudioMix *mix; // or NULL
    GlContext *context;
    SideBySide *side_by_side;
    double total_sub_frames;
} ExportSession;

// Close it even on failure.
bool export_session_init(ExportSession *press, const ExportJob *job, Report *report);
void export_session_free(ExportSession *press);
// Whether the whole film could be written under the job's name, which parts do not show.
bool export_session_check_encoder(ExportSession *press, Report *report);
bool export_session_start_drawing(ExportSession *press, int64_t frame,
                                  Report *report); // unless it has
// Draws and writes a run of the job's frames. `written` may be NULL, or else hears of each.
bool export_session_write_frames(ExportSession *press, const char *path, FilmPart part,
                                 FrameListener written, Report *report);
