// Keeps a picture of what the editor is looking at. One projector makes drafts, as small as it
// takes to keep up. When nothing changes, another refines that, up to the frame that an export
// would write.
#pragma once

#include "editor/preview_worker.h"
#include "editor/worker.h"
#include "model/image.h"

typedef enum { FINENESS_NONE, FINENESS_DRAFT, FINENESS_SHARP, FINENESS_FINAL } PreviewQuality;

typedef struct {
    WorkerProcess child;
    unsigned revision;       // of the shot that it has
    PreviewRequest request;  // the last one
    PreviewQuality fineness; // that it will give
    bool is_busy, is_stopping, has_failed;
    double restart_time; // before which it is not started again
} PreviewChannel;

// Set the device, which may be NULL, and leave the rest zero.
typedef struct {
    const char *device;
    PreviewChannel quick, fine;
    double draft_height, recent[3]; // and the seconds that the last drafts took
    PreviewKey wanted;
    double wanted_since;

    Image image;
    PreviewKey sighting; // that the image is of
    PreviewQuality fineness;
    unsigned serial; // counts the images
} Preview;

// `room` is the pixels that it is shown in. It refines only while `is_still`. Fails when a
// projector has.
bool monitor_update(Preview *monitor, const ShotSnapshot *cut, PreviewKey wanted, ImageSize room,
                    bool is_still, Report *report);
// How soon it needs updating again, in seconds.
double monitor_patience(const Preview *monitor);
bool monitor_is_current(const Preview *monitor);
// Ends the projectors. It can be used again, for another document.
void monitor_close(Preview *monitor);
