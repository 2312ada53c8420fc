// One state of a shot's JSON, laid over its replays.
#pragma once

#include "camera/prepared_shot.h"

typedef struct {
    json_t *json;
    unsigned revision; // no two cuts share one
    ReplayCache *reels;
    Shot *shot;
    PreparedShot shoot;
} ShotSnapshot;

// Its paths must be absolute, and it must not change from now on. A failure is left in the reels'
// report.
ShotSnapshot *cut_create(ReplayCache *reels, json_t *json);
void cut_destroy(ShotSnapshot *cut);
