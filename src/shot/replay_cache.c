#include "shot/replay_cache.h"

#include "io/read.h"

static bool same_files(const StringList *a, const StringList *b) {
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        if (!os_is_same_file(a->items[i], b->items[i]))
            return false;
    }
    return a->count == b->count;
}

void replay_cache_adopt_mapping(ReplayCache *reels, json_t *mapping) {
    json_decref(reels->mapping);
    reels->mapping = mapping;
    json_t *layer = json_pack("{sO}", "import", mapping);
    Settings settings = settings_defaults();
    settings_read_json(shot_settings, layer, &settings, reels->report);
    reels->import_options.mapping = settings.import;
    json_decref(layer);
}

Replay *replay_cache_open(ReplayCache *reels, const StringList *paths) {
    return replay_cache_open_imported(reels, paths, NULL);
}

Replay *replay_cache_open_imported(ReplayCache *reels, const StringList *paths,
                                   const char *imported) {
    if (!paths || !paths->count)
        paths = &reels->default_paths;
    if (!paths->count) {
        rt_fail(reels->report, "no \"replay\" is named; give one on the command line");
        return NULL;
    }
    if (!reels->mapping)
        reels->mapping = json_object();
    EACH (open, reels->replays) {
        if (same_files(&(*open)->paths, paths) && json_equal((*open)->mapping, reels->mapping))
            return *open;
    }
    InputFiles inputs = {0}, *job_inputs = input_files_set_current(&inputs);
    Take *take = imported ? import_open_take(&imported, 1, &(ImportOptions){0}, reels->report)
                          : import_open_take(string_list_items(paths), paths->count,
                                             &reels->import_options, reels->report);
    input_files_set_current(job_inputs);
    EACH (path, inputs.paths)
        input_files_add_to_current(*path);
    Scene *scene = take ? scene_create(take, reels->report) : NULL;
    if (!scene) {
        rt_take_destroy(take);
        input_files_free(&inputs);
        return NULL;
    }
    Replay *reel = rt_alloc(1, sizeof *reel);
    *reel = (Replay){.input_files = inputs,
                     .mapping = json_incref(reels->mapping),
                     .take = take,
                     .scene = scene,
                     .events = {take}};
    reel->solids = collision_world_create(reel->scene);
    reel->result_cache = result_cache_create();
    EACH (path, *paths)
        PUSH(reel->paths, rt_copy_text(*path));
    PUSH(reels->replays, reel);
    return reel;
}

void replay_cache_free(ReplayCache *reels) {
    EACH (open, reels->replays) {
        Replay *reel = *open;
        result_cache_destroy(reel->result_cache);
        event_index_free(&reel->events);
        collision_world_destroy(reel->solids);
        scene_destroy(reel->scene);
        rt_take_destroy(reel->take);
        string_list_free(&reel->paths);
        input_files_free(&reel->input_files);
        json_decref(reel->mapping);
        free(reel);
    }
    free(reels->replays.items);
    string_list_free(&reels->default_paths);
    json_decref(reels->mapping);
}
