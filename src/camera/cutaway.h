// Bullet time for a game's first-person camera. An eye cannot swing round its own body, so the film
// cuts away to a camera that orbits the player's target, and cuts back once the action has played
// on for a moment.
#pragma once

#include "camera/camera.h"
#include "camera/context.h"

typedef struct Cutaways Cutaways;

// Has one for each of the clip's orbits that has a subject, and adds their cuts to the context's
// segment. NULL on failure.
Cutaways *cutaways_create(CameraContext *context, double aspect);
void cutaways_destroy(Cutaways *cutaways);
// The camera that films this instant, or NULL if the player's own does. `cutaways` may be NULL.
Camera *cutaways_camera_at(const Cutaways *cutaways, FilmInstant instant);
