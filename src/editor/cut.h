// One state of a shot's JSON, laid over its replays.
#pragma once

#include "camera/shoot.h"

typedef struct {
    Shot *shot;
    Shoot shoot;
} Cut;

// Its paths must be absolute. A failure is left in the reels' report.
Cut *cut_create(Reels *reels, const json_t *json);
void cut_destroy(Cut *cut);
