// One state of a shot's JSON, with the timeline and the cameras that were prepared from it.
#pragma once

#include "camera/prepared_shot.h"

typedef struct {
    json_t *json;
    unsigned revision; // differs for every snapshot of this process, and is never 0
    ReplayCache *replay_cache;
    Shot *shot;
    PreparedShot prepared_shot;
} ShotSnapshot;

// Keeps a reference to `json`, whose paths must be absolute and which must not change afterwards.
// The cache must outlive the snapshot, and a failure is left in the cache's report.
ShotSnapshot *snapshot_create(ReplayCache *replay_cache, json_t *json);
void snapshot_destroy(ShotSnapshot *snapshot);

// The clip's subject or, if its camera needs none, the body that moves most; or -1.
int snapshot_subject_body(const ShotSnapshot *snapshot, const Clip *clip);
