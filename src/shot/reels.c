#include "shot/reels.h"

#include "base/file.h"

static bool same_files(const Paths *a, const Paths *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        if (!rt_same_file(a->items[i], b->items[i]))
            return false;
    }
    return a->count == b->count;
}

void reels_map(Reels *reels, json_t *mapping) {
    json_decref(reels->mapping);
    reels->mapping = mapping;
    json_t *layer = json_pack("{sO}", "import", mapping);
    Settings settings = settings_initial();
    rt_schema_read(settings_table, layer, &settings, reels->report);
    reels->import.mapping = settings.import;
    json_decref(layer);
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
    if (!reels->mapping)
        reels->mapping = json_object();
    EACH (open, reels->open) {
        if (same_files(&(*open)->paths, paths) && json_equal((*open)->mapping, reels->mapping))
            return *open;
    }
    InputFiles inputs = {0}, *job_inputs = rt_inputs_use(&inputs);
    Take *take = imported
                     ? import_open(&imported, 1, &(ImportOptions){0}, reels->report)
                     : import_open(paths_of(paths), paths->count, &reels->import, reels->report);
    rt_inputs_use(job_inputs);
    EACH (path, inputs.paths)
        rt_inputs_add(*path);
    Scene *scene = take ? scene_create(take, reels->report) : NULL;
    if (!scene) {
        rt_take_close(take);
        rt_inputs_free(&inputs);
        return NULL;
    }
    Reel *reel = rt_alloc(1, sizeof *reel);
    *reel = (Reel){.inputs = inputs,
                   .mapping = json_incref(reels->mapping),
                   .take = take,
                   .scene = scene,
                   .events = {take}};
    reel->solids = solids_create(reel->scene);
    reel->memo = memo_create();
    EACH (path, *paths)
        PUSH(reel->paths, rt_copy_text(*path));
    PUSH(reels->open, reel);
    return reel;
}

void reels_free(Reels *reels) {
    EACH (open, reels->open) {
        Reel *reel = *open;
        memo_destroy(reel->memo);
        events_free(&reel->events);
        solids_destroy(reel->solids);
        scene_destroy(reel->scene);
        rt_take_close(reel->take);
        paths_free(&reel->paths);
        rt_inputs_free(&reel->inputs);
        json_decref(reel->mapping);
        free(reel);
    }
    free(reels->open.items);
    paths_free(&reels->usual);
    json_decref(reels->mapping);
}
