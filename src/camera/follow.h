// A camera that trails its subject, and keeps it in the middle of the frame.
#pragma once

#include "scene/scene.h"
#include "shot/settings.h"

typedef struct Follow Follow;

Follow *follow_create(const Scene *scene, int body, const CameraSettings *settings);
void follow_destroy(Follow *follow);
// Leaves the field of view to the caller.
View follow_view(Follow *follow, Moment moment);
