// A shot laid over its replays: the time and the view for any part of any frame. Needs no GL.
#pragma once

#include "camera/blend.h"
#include "shot/decorations.h"

typedef struct {
    Camera *camera;
    Blend *blend;     // from the clip before, or NULL
    int subject_body; // the body that the clip is about, or -1
    Decorations dressing;
} PreparedClip;

typedef struct {
    Timeline timeline;
    PreparedClip *clips; // by clip
} PreparedShot;

// The reels must outlive it. Free it even on failure.
bool prepared_shot_init(PreparedShot *shoot, ReplayCache *reels, const Shot *shot, Report *report);
void prepared_shot_free(PreparedShot *shoot);

const PreparedClip *prepared_shot_clip(const PreparedShot *shoot, int64_t frame);
// `offset` is film seconds from the frame's own time. However large, it stays in the frame's clip.
SampleTime prepared_shot_moment(const PreparedShot *shoot, int64_t frame, double offset);
CameraState prepared_shot_evaluate(const PreparedShot *shoot, int64_t frame, double offset);
// That is the first view of a split screen. These give its others, and where each is shown. Cells
// that show the very same have one view.
CameraState prepared_shot_evaluate_view(const PreparedShot *shoot, int64_t frame, double offset,
                                        int view);
ScreenPartition prepared_shot_partition(const PreparedShot *shoot, int64_t frame);
CameraState prepared_clip_evaluate(const PreparedClip *setup,
                                   FilmInstant timing); // at any instant, even between frames
// The same film with more or fewer pixels. It shares everything with `shoot`, and is not freed.
PreparedShot shoot_at_size(const PreparedShot *shoot, ImageSize size);
