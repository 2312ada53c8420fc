// One state of a shot's JSON, laid over its replays.
#pragma once

#include "camera/shoot.h"

typedef struct {
    json_t *json;
    unsigned revision; // no two cuts share one
    Reels *reels;
    Shot *shot;
    Shoot shoot;
} Cut;

// Its paths must be absolute, and it must not change from now on. A failure is left in the reels'
// report.
Cut *cut_create(Reels *reels, json_t *json);
void cut_destroy(Cut *cut);
