// The editor's side of one render worker: keeps it up to date with the shot, asks it for one
// preview at a time, and replaces it after a crash.
#pragma once

#include "editor/snapshot.h"
#include "model/image.h"
#include "worker/render_client.h"

// Everything that decides what a preview shows, but for its size and quality.
typedef struct {
    unsigned revision; // of the snapshot
    int64_t frame;
    double offset_seconds; // film time past the frame
    bool uses_free_camera;
    View free_camera_view;
    bool has_onion_skin;
} PreviewKey;

bool preview_key_equals(const PreviewKey *a, const PreviewKey *b);

typedef enum {
    PREVIEW_QUALITY_NONE,
    PREVIEW_QUALITY_DRAFT, // with fast blur, and as small as it takes to keep up
    PREVIEW_QUALITY_SHARP, // with fast blur, at the size of the viewport
    PREVIEW_QUALITY_FINAL  // with the shot's own blur
} PreviewQuality;

// The inset shows the shot's camera while the main picture is the free camera's.
typedef enum { PREVIEW_FOR_VIEWPORT, PREVIEW_FOR_INSET, PREVIEW_FOR_THUMBNAIL } PreviewPurpose;

typedef struct {
    PreviewPurpose purpose;
    PreviewKey key;
    ImageSize size;
    PreviewQuality quality;
    ImageSize reserved_size; // memory is kept for an image this large too, for later requests
} PreviewRequest;

// All zeroes is an idle client, whose worker starts with the first request.
typedef struct {
    RenderClient renderer;
    RenderSetup setup; // while the worker loads it
    // Of the two slots, the one whose image was last kept. The worker draws into the other.
    size_t kept_slot;
    unsigned sent_revision;   // of the shot that the worker has
    size_t sent_replay_count; // the worker has this many of the cache's first replays

    PreviewRequest request; // the latest
    bool is_busy;           // that request has not been answered
    bool is_cancelled;
    bool has_failed;
    double restart_time; // after a crash, no worker is started before this steady time
} PreviewClient;

// Sends a request, unless it would only repeat a failure. The client must not be busy, and all its
// snapshots must be of one replay cache.
bool preview_client_request(PreviewClient *client, RenderWorkerOptions options,
                            const ShotSnapshot *snapshot, PreviewRequest request, Report *report);
// Asks the worker to give up. The client stays busy until the worker has done so.
void preview_client_cancel(PreviewClient *client);

typedef struct {
    bool has_image;
    double draw_seconds;
} PreviewResult;

// Receives the answer if it has come, without waiting. Fails if the worker failed or crashed.
bool preview_client_poll(PreviewClient *client, PreviewResult *result, Report *report);
// Returns the RGBA pixels of the image that has just been received. They stay valid, and unchanged,
// until another image is kept or the client is freed.
uint8_t *preview_client_keep_image(PreviewClient *client);
// Returns a copy of that image instead, for image_free.
Image preview_client_copy_image(const PreviewClient *client);
// Ends the worker.
void preview_client_free(PreviewClient *client);
