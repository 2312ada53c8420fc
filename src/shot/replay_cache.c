// Imports a replay and builds its scene, unless the same files are already open in the same way.
#include "shot/replay_cache.h"

#include <string.h>

#include "io/read.h"
#include "os/file.h"

bool replay_paths_equal(const StringList *a, const StringList *b) {
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (strcmp(a->items[i], b->items[i]) != 0 && !os_is_same_file(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

void replay_cache_adopt_mapping(ReplayCache *cache, json_t *mapping) {
    json_decref(cache->mapping);
    cache->mapping = mapping;
    json_t *layer = json_pack("{sO}", "import", mapping);
    Settings settings = settings_defaults();
    settings_read_json(shot_settings, layer, &settings, cache->report);
    cache->import_options.mapping = settings.import; // which borrows from `mapping`
    json_decref(layer);
}

static void replay_destroy(Replay *replay) {
    result_cache_destroy(replay->result_cache);
    event_index_free(&replay->events);
    free(replay->presence.spans.items);
    collision_world_destroy(replay->collision_world);
    scene_destroy(replay->scene);
    rt_take_destroy(replay->take);
    string_list_free(&replay->paths);
    input_files_free(&replay->input_files);
    json_decref(replay->mapping);
    free(replay);
}

static Take *open_imported_take(const ImportedTake *take, const char *name, Report *report) {
    FILE *stream = io_open_input(take->path, report);
    return stream ? rt_take_adopt_stream_prefix(stream, take->size, name, report) : NULL;
}

// Opens or imports the take. The files that are read go both into `input_files` and into the
// current list of inputs (io/input_files.h).
static Take *open_take(const ReplayCache *cache, const StringList *paths,
                       const ImportedTake *imported, InputFiles *input_files) {
    InputFiles *job_input_files = input_files_set_current(input_files);
    Take *take = imported ? open_imported_take(imported, paths->items[0], cache->report)
                          : import_open_take(string_list_items(paths), paths->count,
                                             &cache->import_options, cache->report);
    input_files_set_current(job_input_files);
    EACH (path, input_files->paths)
        input_files_add_to_current(*path);
    return take;
}

// NULL on failure.
static Replay *replay_open(const ReplayCache *cache, const StringList *paths,
                           const ImportedTake *imported) {
    InputFiles input_files = {0};
    Take *take = open_take(cache, paths, imported, &input_files);
    Scene *scene = take ? scene_create(take, cache->report) : NULL;
    if (!scene) {
        rt_take_destroy(take);
        input_files_free(&input_files);
        return NULL;
    }
    Replay *replay = rt_alloc(1, sizeof *replay);
    *replay = (Replay){
        .input_files = input_files,
        .mapping = json_incref(cache->mapping),
        .take = take,
        .scene = scene,
        .collision_world = collision_world_create(scene),
        .events = {.take = take},
        .result_cache = result_cache_create(),
    };
    EACH (path, *paths)
        PUSH(replay->paths, rt_copy_text(*path));
    return replay;
}

Replay *replay_cache_open(ReplayCache *cache, const StringList *paths) {
    return replay_cache_open_imported(cache, paths, NULL);
}

Replay *replay_cache_open_imported(ReplayCache *cache, const StringList *paths,
                                   const ImportedTake *take) {
    if (!paths || !paths->count)
        paths = &cache->default_paths;
    if (!paths->count) {
        rt_fail(cache->report, "no \"replay\" is named; give one on the command line");
        return NULL;
    }
    if (!cache->mapping)
        cache->mapping = json_object();
    for (size_t i = 0; i < cache->replays.count; i++) {
        Replay *replay = cache->replays.items[i];
        if (replay_paths_equal(&replay->paths, paths) &&
            json_equal(replay->mapping, cache->mapping))
            return replay;
    }
    Replay *replay = replay_open(cache, paths, take);
    if (replay)
        PUSH(cache->replays, replay);
    return replay;
}

ResultCache *replay_cache_files(ReplayCache *cache) {
    if (!cache->file_cache)
        cache->file_cache = result_cache_create();
    return cache->file_cache;
}

void replay_cache_free(ReplayCache *cache) {
    result_cache_destroy(cache->file_cache);
    EACH (replay, cache->replays)
        replay_destroy(*replay);
    free(cache->replays.items);
    string_list_free(&cache->default_paths);
    json_decref(cache->mapping);
}
