// Prepares a shot's JSON as the command line would.
#include "editor/snapshot.h"

static void use_replays_of_shot(ReplayCache *replay_cache, const Shot *shot) {
    string_list_free(&replay_cache->default_paths);
    EACH (path, shot->replay_paths)
        PUSH(replay_cache->default_paths, rt_copy_text(*path));
}

ShotSnapshot *snapshot_create(ReplayCache *replay_cache, json_t *json) {
    static unsigned last_revision;
    last_revision++;
    ShotSnapshot *snapshot = rt_alloc(1, sizeof *snapshot);
    *snapshot = (ShotSnapshot){.json = json_incref(json),
                               .revision = last_revision,
                               .replay_cache = replay_cache,
                               .shot = shot_create()};
    Report *report = replay_cache->report;
    const bool is_valid = shot_add_json(snapshot->shot, json, report);
    use_replays_of_shot(replay_cache, snapshot->shot);
    if (is_valid &&
        prepared_shot_init(&snapshot->prepared_shot, replay_cache, snapshot->shot, report))
        return snapshot;
    snapshot_destroy(snapshot);
    return NULL;
}

void snapshot_destroy(ShotSnapshot *snapshot) {
    if (!snapshot)
        return;
    prepared_shot_free(&snapshot->prepared_shot);
    shot_destroy(snapshot->shot);
    json_decref(snapshot->json);
    free(snapshot);
}

int snapshot_subject_body(const ShotSnapshot *snapshot, const Clip *clip) {
    const int body = snapshot->prepared_shot.clips[clip->index].subject_body;
    return body > LEVEL_BODY ? body : scene_find_most_travelled_body(clip->replay->scene);
}
