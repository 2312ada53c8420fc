// A shot laid over its replays: the time and the view for any part of any frame. Needs no GL.
#pragma once

#include "camera/blend.h"
#include "shot/dressing.h"

typedef struct {
    Camera *camera;
    Blend *blend; // from the clip before, or NULL
    int subject;  // the body that the clip is about, or -1
    Dressing dressing;
} Setup;

typedef struct {
    Timeline timeline;
    Setup *setups; // by clip
} Shoot;

// The reels must outlive it. Free it even on failure.
bool shoot_prepare(Shoot *shoot, Reels *reels, const Shot *shot, Report *report);
void shoot_free(Shoot *shoot);

const Setup *shoot_setup(const Shoot *shoot, int64_t frame);
// `offset` is film seconds from the frame's own time. However large, it stays in the frame's clip.
Moment shoot_moment(const Shoot *shoot, int64_t frame, double offset);
Framing shoot_framing(const Shoot *shoot, int64_t frame, double offset);
// That is the first view of a split screen. These give its others, and where each is shown. Cells
// that show the very same have one view.
Framing shoot_view(const Shoot *shoot, int64_t frame, double offset, int view);
Division shoot_division(const Shoot *shoot, int64_t frame);
Framing setup_framing(const Setup *setup, Timing timing); // at any instant, even between frames
// The same film with more or fewer pixels. It shares everything with `shoot`, and is not freed.
Shoot shoot_at_size(const Shoot *shoot, Size size);
