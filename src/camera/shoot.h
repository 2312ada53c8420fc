// A shot laid over a scene: the time and the view for any part of any frame. Needs no GL.
#pragma once

#include "camera/camera.h"

typedef struct {
    const Scene *scene;
    Timeline timeline;
    Camera **cameras; // by clip
} Shoot;

// The scene must outlive it. Free it even on failure.
bool shoot_prepare(Shoot *shoot, const Scene *scene, const Shot *shot, Report *report);
void shoot_free(Shoot *shoot);

// `offset` is film seconds from the frame's own time. However large, it stays in the frame's clip.
Moment shoot_moment(const Shoot *shoot, int64_t frame, double offset);
Framing shoot_framing(const Shoot *shoot, int64_t frame, double offset);
