// Writes the setup message that worker/render_worker.h describes.
#include "worker/render_setup.h"

#include <errno.h>
#include <string.h>

#include "os/file.h"
#include "os/path.h"
#include "shot/file_references.h"

static void make_reference_shareable(json_t *reference, const void *unused) {
    (void)unused;
    char *path = os_path_for_other_process(json_string_value(reference));
    json_string_set_nocheck(reference, path);
    free(path);
}

// A worker reads the LUTs and the camera files that settings name. The section `import` stays as it
// is, since the worker only compares it with its replays' own.
static void make_layer_shareable(json_t *layer) {
    json_t *mapping = json_deep_copy(json_object_get(layer, "import"));
    file_references_visit_settings(layer, make_reference_shareable, NULL);
    if (mapping)
        json_object_set_new(layer, "import", mapping);
}

static json_t *create_shot_entry(const Shot *shot) {
    json_t *entry = shot_to_json(shot);
    size_t layer_index;
    json_t *layer;
    json_array_foreach (json_object_get(entry, "layers"), layer_index, layer) {
        make_layer_shareable(layer);
        const json_t *clips = json_object_get(layer, "clips");
        for (size_t i = 0; i < json_array_size(clips); i++)
            make_layer_shareable(json_array_get(clips, i));
    }
    make_layer_shareable(json_object_get(entry, "overrides"));
    const char *clip_number;
    json_object_foreach (json_object_get(entry, "clip_overrides"), clip_number, layer)
        make_layer_shareable(layer);
    return entry;
}

// Returns the path at which a worker can open the replay's take, for free(); or NULL on failure. An
// imported take has no path, and nor has a file that was replaced since it was opened, so those are
// copied.
static char *share_take(RenderSetup *setup, const Replay *replay, Report *report) {
    FILE *stream = rt_take_stream(replay->take);
    char *real_path = os_path_real(replay->paths.items[0]);
    if (real_path && os_stream_is_at_path(stream, real_path))
        return real_path;
    free(real_path);
    OsSharedFile *copy = os_shared_file_create_copy(stream);
    if (!copy) {
        rt_fail(report, "cannot make a temporary file: %s", strerror(errno));
        return NULL;
    }
    PUSH(setup->take_copies, copy);
    return rt_copy_text(os_shared_file_path(copy));
}

static bool add_replay(RenderSetup *setup, json_t *entries, const Replay *replay, Report *report) {
    char *take_path = share_take(setup, replay, report);
    if (!take_path)
        return false;
    json_t *entry = json_object();
    json_object_set_new(entry, "paths", rt_json_from_string_list(&replay->paths));
    json_object_set(entry, "mapping", replay->mapping);
    json_object_set_new(entry, "take_path", json_string_nocheck(take_path));
    json_object_set_new(entry, "take_size", json_real((double)rt_take_size(replay->take)));
    json_array_append_new(entries, entry);
    free(take_path);
    return true;
}

static void add_shots(json_t *body, const RenderSource *source) {
    json_t *shots = json_pack("[o]", create_shot_entry(source->shot));
    json_object_set_new(body, "shots", shots);
    if (!source->versus_shot)
        return;
    json_array_append_new(shots, create_shot_entry(source->versus_shot));
    json_object_set_new(body, "labels",
                        json_pack("[oo]", json_string_nocheck(source->labels[0]),
                                  json_string_nocheck(source->labels[1])));
}

bool render_setup_init(RenderSetup *setup, const RenderSource *source, size_t known_replay_count,
                       Report *report) {
    json_t *body = json_object();
    *setup = (RenderSetup){.message = json_pack("{so}", "setup", body)};
    json_t *replays = json_array();
    json_object_set_new(body, "replays", replays);
    const ReplayCache *cache = source->replay_cache;
    for (size_t i = known_replay_count; i < cache->replays.count; i++) {
        if (!add_replay(setup, replays, cache->replays.items[i], report)) {
            render_setup_free(setup);
            return false;
        }
    }
    json_object_set_new(body, "default_paths", rt_json_from_string_list(source->default_paths));
    add_shots(body, source);
    json_object_set_new(body, "pixel_encoding", json_integer(source->pixel_encoding));
    json_object_set_new(body, "is_depth", json_boolean(source->is_depth));
    return true;
}

void render_setup_free(RenderSetup *setup) {
    json_decref(setup->message);
    EACH (copy, setup->take_copies)
        os_shared_file_destroy(*copy);
    free(setup->take_copies.items);
    *setup = (RenderSetup){0};
}
