#include "shot/reels.h"

#include "base/file.h"

static bool same_files(const Paths *a, const Paths *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        if (!rt_same_file(a->items[i], b->items[i]))
            return false;
    }
    return a->count == b->count;
}

Reel *reels_open(Reels *reels, const Paths *paths) {
    return reels_open_imported(reels, paths, NULL);
}

Reel *reels_open_imported(Reels *reels, const Paths *paths, const char *imported) {
    if (!paths || !paths->count)
        paths = &reels->usual;
    if (!paths->count) {
        rt_fail(reels->report, "no \"replay\" is named; give one on the command line");
        return NULL;
    }
    EACH (open, reels->open) {
        if (same_files(&(*open)->paths, paths))
            return *open;
    }
    Take *take = import_open(imported ? &imported : paths_of(paths), imported ? 1 : paths->count,
                             &reels->import, reels->report);
    if (!take)
        return NULL;
    Reel *reel = rt_alloc(1, sizeof *reel);
    *reel = (Reel){.take = take, .scene = scene_create(take, reels->report), .events = {take}};
    reel->solids = solids_create(reel->scene);
    EACH (path, *paths)
        PUSH(reel->paths, rt_copy_text(*path));
    PUSH(reels->open, reel);
    return reel;
}

void reels_free(Reels *reels) {
    EACH (open, reels->open) {
        Reel *reel = *open;
        events_free(&reel->events);
        solids_destroy(reel->solids);
        scene_destroy(reel->scene);
        rt_take_close(reel->take);
        paths_free(&reel->paths);
        free(reel);
    }
    free(reels->open.items);
    paths_free(&reels->usual);
}
