#include "editor/snapshot.h"

ShotSnapshot *cut_create(ReplayCache *reels, json_t *json) {
    static unsigned revisions;
    ShotSnapshot *cut = rt_alloc(1, sizeof *cut);
    *cut = (ShotSnapshot){json_incref(json), ++revisions, reels, shot_create()};
    bool valid = shot_load_json(cut->shot, json, reels->report);
    string_list_free(&reels->default_paths);
    EACH (replay, cut->shot->replay_paths)
        PUSH(reels->default_paths, rt_copy_text(*replay));
    if (valid && prepared_shot_init(&cut->shoot, reels, cut->shot, reels->report))
        return cut;
    cut_destroy(cut);
    return NULL;
}

void cut_destroy(ShotSnapshot *cut) {
    if (!cut)
        return;
    prepared_shot_free(&cut->shoot);
    shot_destroy(cut->shot);
    json_decref(cut->json);
    free(cut);
}
