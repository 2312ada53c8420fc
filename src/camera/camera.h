// A clip's camera: a pure function from a moment to a view.
#pragma once

#include "scene/scene.h"
#include "shot/timeline.h"

typedef struct Camera Camera;

typedef struct {
    View view; // shake included
    double trauma;
} Framing;

// Says what it chose, where the clip leaves the camera or its subject open, if `announce`.
Camera *camera_create(const Scene *scene, const Clip *clip, bool announce, Report *report);
void camera_destroy(Camera *camera);
Framing camera_frame(Camera *camera, Moment moment);
