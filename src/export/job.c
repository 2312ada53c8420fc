// Which frames an export job covers, and how they relate to the files already under its name.
#include <inttypes.h>

#include "export/export.h"
#include "io/output.h"
#include "media/frame_pattern.h"
#include "os/file.h"
#include "os/path.h"

typedef ARRAY(int64_t) FrameNumbers;

FilmPart export_job_frame_range(const ExportJob *job) {
    const FilmPart whole = {
        .fps = job->shot->timeline.output.fps,
        .first_frame = job->first_frame,
        .last_frame = job->last_frame,
        .film_first_frame = job->first_frame,
        .film_last_frame = job->last_frame,
    };
    return job->part_count ? film_part_split(whole, job->part_number, job->part_count) : whole;
}

// The numbers of the existing files that match the job's path, in no order. There are none unless
// the job writes numbered pictures. The caller frees the items.
static FrameNumbers list_existing_frames(const ExportJob *job) {
    FrameNumbers frames = {0};
    if (container_for_path(job->path)->muxer || !frame_pattern_has_number(job->path))
        return frames;
    char *folder = os_path_folder(job->path);
    StringList names = os_folder_list(folder);
    EACH (name, names) {
        const int64_t frame = frame_pattern_match(job->path, *name);
        if (frame >= 0)
            PUSH(frames, frame);
    }
    string_list_free(&names);
    free(folder);
    return frames;
}

bool export_job_check_output(const ExportJob *job, Report *report) {
    if (!output_check_path(job->path, report))
        return false;
    const FilmPart range = export_job_frame_range(job);
    const FrameNumbers existing_frames = list_existing_frames(job);
    bool ok = true;
    for (size_t i = 0; ok && i < existing_frames.count; i++) {
        const int64_t frame = existing_frames.items[i];
        if (frame < range.first_frame || frame > range.last_frame)
            continue;
        char *path = frame_pattern_expand(job->path, frame);
        ok = output_check_path(path, report);
        free(path);
    }
    free(existing_frames.items);
    return ok;
}

void export_job_warn_of_surplus_frames(const ExportJob *job, Report *report) {
    const FrameNumbers existing_frames = list_existing_frames(job);
    int64_t first = INT64_MAX;
    int64_t last = -1;
    EACH (frame, existing_frames) {
        if (*frame >= job->shot->timeline.frame_count) {
            first = MIN(first, *frame);
            last = MAX(last, *frame);
        }
    }
    free(existing_frames.items);
    // With no surplus frame, `first` is still above `last`, and neither branch is taken.
    if (first == last)
        rt_warn(report, "%s: frame %" PRId64 " is left from an older, longer film; remove it",
                job->path, first);
    else if (first < last)
        rt_warn(report,
                "%s: frames %" PRId64 " to %" PRId64
                " are left from an older, longer film; remove them",
                job->path, first, last);
}
