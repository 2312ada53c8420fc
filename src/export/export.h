// Jobs that turn a shoot into files. A file appears under its name only when it is whole.
#pragma once

#include "camera/prepared_shot.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct {
    const PreparedShot *shot;
    const char *path;
    int64_t first_frame, last_frame;
    // These may be NULL. `progress` is called before the first frame that is drawn, and after each.
    bool (*should_stop)(void *user);
    void (*on_progress)(void *user, int64_t frames_done, double sub_frames_done);
    void *user;
    const char *device; // as render/context.h has it
    // For frames: a second film to show beside the first, or NULL; and their labels.
    const PreparedShot *versus_shot;
    const char *labels[2];
    const char *const *encoder_options; // as media/codec.h has them
    int part_number, part_count;        // of those frames; 0 for all
    bool is_resumable, is_depth;
    bool has_placeholder_path; // a rehearsal, whose path only stands in for one
} ExportJob;

// Fails if a job of frames makes no sense, whatever is installed.
bool export_job_choose_format(const ExportJob *job, OutputFormat *format, Report *report);
// These three need that to have passed.
FilmPart export_job_frame_range(const ExportJob *job); // those that it draws, with no fingerprint
FilmPart export_job_fingerprinted_part(const ExportJob *job); // the same, with one
bool export_job_check_output(const ExportJob *job,
                             Report *report); // that each of its files may be written
// A video, or pictures. These make a GL context of their own.
bool export_frames(const ExportJob *job, Report *report);
// Checks all that the export would, and times a few frames. It writes nothing.
bool export_dry_run(const ExportJob *job, double *seconds, Report *report);
// A PNG of small frames from all through the film. Makes a GL context of its own.
bool export_contact_sheet(const ExportJob *job, Report *report);
// The final camera, one row a frame: a .csv, a .cam, or else a .chan.
bool export_camera_table(const ExportJob *job, Report *report);
// The final camera as a .glb, alone or in its scene.
bool export_glb(const ExportJob *job, bool with_scene, Report *report);
// As other programs need it: its field of view takes in any black bars.
View export_full_frame_view(const PreparedShot *shoot, int64_t frame, double offset);
