#include "editor/cut.h"

Cut *cut_create(Reels *reels, json_t *json) {
    static unsigned revisions;
    Cut *cut = rt_alloc(1, sizeof *cut);
    *cut = (Cut){json_incref(json), ++revisions, reels, shot_create()};
    bool valid = shot_load_json(cut->shot, json, reels->report);
    paths_free(&reels->usual);
    EACH (replay, cut->shot->replays)
        PUSH(reels->usual, rt_copy_text(*replay));
    if (valid && shoot_prepare(&cut->shoot, reels, cut->shot, reels->report))
        return cut;
    cut_destroy(cut);
    return NULL;
}

void cut_destroy(Cut *cut) {
    if (!cut)
        return;
    shoot_free(&cut->shoot);
    shot_destroy(cut->shot);
    json_decref(cut->json);
    free(cut);
}
