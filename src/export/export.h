// Jobs that turn a shoot into files. A file appears under its name only when it is whole.
#pragma once

#include "camera/shoot.h"
#include "media/format.h"
#include "media/part.h"

typedef struct {
    const Shoot *shoot;
    const char *path;
    int64_t first_frame, last_frame;
    // These may be NULL. `progress` is called before the first frame that is drawn, and after each.
    bool (*should_stop)(void *user);
    void (*progress)(void *user, int64_t frames_done, double sub_frames_done);
    void *user;
    const char *device; // as render/context.h has it
    // For frames: a second film to show beside the first, or NULL; and their labels.
    const Shoot *versus;
    const char *labels[2];
    const char *const *encoder_options; // as media/codec.h has them
    int part_number, part_count;        // of those frames; 0 for all
    bool resumes, is_depth;
    bool is_nameless; // a rehearsal, whose path only stands in for one
} Job;

// Fails if a job of frames makes no sense, whatever is installed.
bool job_format(const Job *job, Format *format, Report *report);
// These three need that to have passed.
FilmPart job_frames(const Job *job);                   // those that it draws, with no fingerprint
FilmPart job_part(const Job *job);                     // the same, with one
bool job_check_output(const Job *job, Report *report); // that each of its files may be written
// A video, or pictures. These make a GL context of their own.
bool export_frames(const Job *job, Report *report);
// Checks all that the export would, and times a few frames. It writes nothing.
bool export_rehearse(const Job *job, double *seconds, Report *report);
// A PNG of small frames from all through the film. Makes a GL context of its own.
bool export_sheet(const Job *job, Report *report);
// The final camera, one row a frame: a .csv, a .cam, or else a .chan.
bool export_camera(const Job *job, Report *report);
// The final camera as a .glb, alone or in its scene.
bool export_glb(const Job *job, bool with_scene, Report *report);
// As other programs need it: its field of view takes in any black bars.
View export_view(const Shoot *shoot, int64_t frame, double offset);
