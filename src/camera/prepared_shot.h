// A shot that is ready to play: gives the world time and the camera for any instant of any frame.
// It needs no OpenGL.
#pragma once

#include "camera/camera.h"
#include "shot/decorations.h"

typedef struct {
    Camera *camera;
    struct Blend *blend; // from the previous clip's camera, or NULL if the clip starts with a cut
    int subject_body;    // the body that the clip is about, or -1
    Decorations decorations;
} PreparedClip;

// Evaluating a camera fills its caches, so only one thread at a time may use a prepared shot or
// any that shares with it.
typedef struct {
    Timeline timeline;
    PreparedClip *clips; // one for each of the timeline's clips
    int *owner_count;    // how many prepared shots share the clips and their cameras
} PreparedShot;

// The shot and the replay cache must outlive the prepared shot, and any that shares with it.
bool prepared_shot_init(PreparedShot *prepared, ReplayCache *replays, const Shot *shot,
                        Report *report);
// Makes another owner of the source's clips and cameras. Each owner has its own timeline.output and
// timeline.frame_offset_seconds, and so can show the same film at another size. Free both, in any
// order.
void prepared_shot_init_shared(PreparedShot *prepared, const PreparedShot *source);
void prepared_shot_free(PreparedShot *prepared);

// A borrowed copy in which every frame shows one clip, past that clip's ends too. Do not free it.
static inline PreparedShot prepared_shot_pinned_to(const PreparedShot *prepared, const Clip *clip) {
    PreparedShot pinned = *prepared;
    pinned.timeline.pinned_clip = clip;
    return pinned;
}

const PreparedClip *prepared_shot_clip(const PreparedShot *prepared, int64_t frame);
// `offset_seconds` is film time from the frame's own. However large it is, the frame's clip is
// used. The result's anchor is the frame's own world time.
SampleTime prepared_shot_world_time(const PreparedShot *prepared, int64_t frame,
                                    double offset_seconds);
// For a split screen, this gives the first view.
CameraState prepared_shot_evaluate(const PreparedShot *prepared, int64_t frame,
                                   double offset_seconds);
CameraState prepared_shot_evaluate_view(const PreparedShot *prepared, int64_t frame,
                                        double offset_seconds, int view_index);
// Where each view of a split screen is shown. Cells whose views are the same get one view index.
ScreenPartition prepared_shot_partition(const PreparedShot *prepared, int64_t frame);

// The instant need not be a frame's.
CameraState prepared_clip_evaluate(const PreparedClip *clip, FilmInstant instant);
