// Keeps an image of what the editor is looking at. One worker draws drafts, as small as it takes to
// keep up. While nothing changes, a second worker refines the draft, up to the frame that an export
// would write. That worker also draws the inset and the thumbnails.
#pragma once

#include "editor/preview_client.h"
#include "editor/thumbnails.h"

enum { PREVIEW_TIMED_DRAFT_COUNT = 3 };

// Set the device, and leave the rest zero.
typedef struct {
    const char *device; // as for gl_context_create; may be NULL
    PreviewClient draft_client, refining_client;

    double draft_short_side;                                // in pixels; 0 before the first draft
    double recent_draft_seconds[PREVIEW_TIMED_DRAFT_COUNT]; // at that size
    size_t recent_draft_count;

    PreviewKey target_key;   // what the editor wants to see
    double last_change_time; // the steady time at which the editor was last moving

    Image image; // its pixels are in a slot of one of the clients
    PreviewKey image_key;
    PreviewQuality image_quality;
    unsigned image_serial; // changes whenever the image does

    Image inset_image;
    PreviewKey inset_key;
    Thumbnails thumbnails;
    ThumbnailKey drawn_thumbnail;
    unsigned small_image_serial; // changes with the inset, and with each new thumbnail
} Preview;

typedef struct {
    const ShotSnapshot *snapshot;
    PreviewKey key;
    ImageSize viewport_size;         // in pixels
    double picture_interval_seconds; // the window has no use for images that come more often
    bool is_moving;                  // the playhead or the free camera is, so nothing is refined
} PreviewTarget;

// Receives finished images and requests the next, without waiting. Fails when a worker has failed.
bool preview_update(Preview *preview, PreviewTarget target, Report *report);
// How long the caller may wait before it updates the preview again. It may be INFINITY.
double preview_max_wait_seconds(const Preview *preview);
// If a draft is being drawn, waits until it may have come, for at most `max_seconds`, and returns
// true.
bool preview_wait_for_draft(const Preview *preview, double max_seconds);
// The shorter side that drafts should have, in pixels, if one with `short_side` takes this long.
double preview_ideal_draft_side(double short_side, double draw_seconds,
                                double picture_interval_seconds);
// The inset's shorter side, as a fraction of the viewport's.
#define PREVIEW_INSET_FRACTION 0.3
// Whether the image, at whatever quality, shows the target.
bool preview_is_current(const Preview *preview);
// Ends the workers and drops the image. The preview can then be used for another document.
void preview_reset(Preview *preview);
