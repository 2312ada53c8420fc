#include "editor/cut.h"

Cut *cut_create(Reels *reels, const json_t *json) {
    Cut *cut = rt_alloc(1, sizeof *cut);
    cut->shot = shot_create();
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
    free(cut);
}
