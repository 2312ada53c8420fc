// The state that lasts for a whole export, while its frames go to one file after another.
#pragma once

#include "audio/mix.h"
#include "export/encode_queue.h"
#include "export/export.h"
#include "film/side_by_side.h"
#include "media/encoder.h"
#include "os/gl_context.h"
#include "worker/render_pool.h"

typedef struct {
    const ExportJob *job;
    OutputFormat format;
    FilmPart part;     // the frames that the job covers
    PreparedShot shot; // shares the job's, but has the output settings of `format`
    AudioMix *mix;     // NULL if the film has no sound
    bool has_started_drawing;
    JobPlan jobs;
    GlContext *context; // NULL once there is a pool
    // Once drawing has started, exactly one of these three is set.
    RenderPool *pool; // for more than one job
    FilmRenderer *film;
    SideBySide *side_by_side; // for a job with a `versus_shot`
    double total_sub_frames;  // the sum of each drawn frame's mean count of motion-blur samples
} ExportSession;

// The job must outlive the session.
bool export_session_init(ExportSession *session, const ExportJob *job, Report *report);
void export_session_free(ExportSession *session);
// Opens and discards an encoder, to check that the whole film could be written under the job's
// name. Writing a part does not show that, since a part may have another muxer and sound codec.
bool export_session_check_encoder(ExportSession *session, Report *report);
// Creates the GL context, and sets `jobs` for drawing from `first_frame` on.
bool export_session_plan_jobs(ExportSession *session, int64_t first_frame, Report *report);
// Creates a renderer in this process, whatever `jobs` says. The jobs must have been planned.
bool export_session_create_renderer(ExportSession *session, int64_t first_frame, Report *report);
// Draws one frame into `pixels` with that renderer, without encoding it.
bool export_session_render_frame(ExportSession *session, int64_t frame, uint8_t *pixels,
                                 Report *report);
// Draws and encodes a run of the job's frames. Each run must follow on from the last.
bool export_session_write_frames(ExportSession *session, const char *path, FilmPart part,
                                 PictureListener listener, Report *report);
