// Export jobs, which turn a prepared shot into files. A file gets its name only when it is whole.
// "Pictures" are still image files, one for each frame.
#pragma once

#include "audio/mix.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct {
    int64_t frames_done;
    // The sum, over this run's frames, of the mean number of motion-blur samples that each took.
    double sub_frames_done;
    int job_count; // how many frames are drawn at once
} ExportProgress;

// What to export, and where. It borrows everything that it points to.
typedef struct {
    const PreparedShot *shot;
    const char *path;
    int64_t first_frame, last_frame; // inclusive

    // Either callback may be NULL. `on_progress` is called before the first frame that is drawn,
    // and after each frame.
    bool (*should_stop)(void *user);
    void (*on_progress)(void *user, ExportProgress progress);
    void *user;

    const char *device; // to draw on, as gl_context_create takes it

    // The remaining members are only for jobs that write a video or pictures.
    const PreparedShot *versus_shot;    // a second film to show beside the first, or NULL
    const char *labels[2];              // of those two films
    const Shot *source_shots[2];        // that those two films were prepared from
    const ReplayCache *replay_cache;    // that they were prepared with
    int requested_job_count;            // how many frames to draw at once; 0 to choose
    const char *const *encoder_options; // as video_codec_open takes them
    int part_number, part_count;        // which part of the frames, from 1; both 0 for all frames
    bool is_resumable;
    bool is_depth;             // it writes depth in place of colour
    bool has_placeholder_path; // it is a dry run with no output, so `path` only chooses a format
} ExportJob;

static inline bool export_job_should_stop(const ExportJob *job) {
    return job->should_stop && job->should_stop(job->user);
}

// ---- Videos and pictures

// Fails if the job's path and settings do not suit each other, whatever encoders are installed.
// The job must have passed this check before it is given to the functions below.
bool export_job_choose_format(const ExportJob *job, OutputFormat *format, Report *report);
// The frames that the job draws. The result has no fingerprint.
FilmPart export_job_frame_range(const ExportJob *job);
// The same frames with their film's fingerprint, for which it reads all of the film's files.
FilmPart export_job_fingerprinted_part(const ExportJob *job);
// Fails unless each of the job's files may be written.
bool export_job_check_output(const ExportJob *job, Report *report);
// Warns of pictures under the job's name that are numbered past the film's end, since FFmpeg and
// editors would play them as part of it.
void export_job_warn_of_surplus_frames(const ExportJob *job, Report *report);

// Each of the next three functions creates a GL context of its own.

// Writes a video, or pictures.
bool export_frames(const ExportJob *job, Report *report);

typedef struct {
    double seconds;
    int job_count; // how many frames would be drawn at once
} ExportEstimate;

// Makes all the checks of export_frames, and times a few frames. It writes nothing.
bool export_dry_run(const ExportJob *job, ExportEstimate *estimate, Report *report);
// Writes a PNG of thumbnails from all through the film.
bool export_contact_sheet(const ExportJob *job, Report *report);

// ---- Sound alone, which needs no OpenGL

// Writes the mix as a WAV file.
bool export_sound(const ExportJob *job, Report *report);
// Writes the game's sound and the music as two WAV files, named after the job's output.
bool export_stems(const ExportJob *job, Report *report);
// Fails if either of those could not be written.
bool export_stems_check_paths(const ExportJob *job, Report *report);
// The name of one of those, for free(). `output_path` must have an extension.
char *export_stem_path(const char *output_path, Stem stem);

// ---- Cameras and scenes, for other programs

typedef enum { GLB_CAMERA_ONLY, GLB_CAMERA_AND_SCENE } GlbContent;

// Writes the final camera with one row for each frame: as a .csv, a .cam, or else a .chan.
bool export_camera_table(const ExportJob *job, Report *report);
bool export_glb(const ExportJob *job, GlbContent content, Report *report);
// The camera's view, with a field of view that includes any letterbox bars.
View export_full_frame_view(const PreparedShot *shot, int64_t frame, double offset_seconds);
