// What blends, split screens and prepared shots need of a camera, beyond camera.h.
#pragma once

#include "camera/camera.h"
#include "camera/context.h"

// Creates a camera within another, for a split screen's view or a cutaway, with these settings in
// place of the clip's.
Camera *camera_create_nested(const Clip *clip, const CameraSettings *settings, double aspect,
                             Report *report);

CameraContext *camera_context(Camera *camera);
bool camera_avoids_walls(const Camera *camera);
// Shakes any view as the camera shakes its own.
View camera_apply_shake(const Camera *camera, FilmInstant instant, View view);
// CameraState.hidden_body, for a view from `position`.
int camera_hidden_body(const Camera *camera, FilmInstant instant, Vec3 position, Vec3 focus);
