#include "editor/document.h"

#include <string.h>

#include "io/allowed_paths.h"
#include "io/read.h"
#include "shot/file_references.h"
#include "shot/shot_file.h"

static bool lay_out(Document *document, json_t *json) {
    ShotSnapshot *cut = cut_create(&document->reels, json);
    if (!cut)
        return false;
    PUSH(document->retired, document->cut);
    document->cut = cut;
    document->revision = cut->revision;
    document->opened = document->opened ? document->opened : document->revision;
    return true;
}

Document *document_create(json_t *json, const char *path, ImportOptions options, Report *report) {
    Document *document = rt_alloc(1, sizeof *document);
    *document = (Document){{options, report}, path ? absolute_path(path) : NULL, json_object()};
    shot_make_paths_absolute(json, path ? path : "", document->spellings);
    document->saved = json_incref(json);
    PUSH(document->steps, (UndoStep){json});
    if (lay_out(document, json))
        return document;
    if (path)
        rt_add_context(report, "%s", path);
    document_destroy(document);
    return NULL;
}

static json_t *names_of(const StringList *paths, Report *report) {
    json_t *names = json_array();
    EACH (path, *paths) {
        char *whole = absolute_path(*path);
        bool is_text =
            json_array_append_new(names, json_string(whole)) == 0 ||
            rt_fail(report, "%s: a shot can only name files whose paths are UTF-8", whole);
        free(whole);
        if (!is_text) {
            json_decref(names);
            return NULL;
        }
    }
    json_t *value = json_incref(paths->count == 1 ? json_array_get(names, 0) : names);
    json_decref(names);
    return value;
}

static json_t *load_shot(const char *path, const StringList *replays, Report *report) {
    file_references_allow_folder(path);
    json_t *json = json_file_load(path, report);
    if (replays && replays->count)
        json_object_del(json, "replay"); // they replace it, so it needs no permission
    for (size_t i = 0; replays && i < replays->count; i++)
        allowed_paths_add_for_shot(replays->items[i]);
    if (!json || file_references_check(json, path, report))
        return json;
    json_decref(json);
    return NULL;
}

Document *document_open(const char *shot_path, const StringList *replays, const json_t *mapping,
                        ImportOptions options, Report *report) {
    json_t *json = shot_path ? load_shot(shot_path, replays, report) : json_object();
    if (json && json_object_size(mapping)) {
        json_t *layer = json_pack("{so}", "import", json_deep_copy(mapping));
        shot_make_paths_absolute(layer, "", NULL);
        json_object_update_new(json, layer);
    }
    if (json && replays && replays->count &&
        json_object_set_new(json, "replay", names_of(replays, report)) != 0) {
        json_decref(json);
        return NULL;
    }
    Document *document = json ? document_create(json, shot_path, options, report) : NULL;
    if (document)
        document->has_extras = replays && replays->count;
    return document;
}

static void drop_steps(Document *document, size_t kept) {
    while (document->steps.count > kept)
        json_decref(document->steps.items[--document->steps.count].json);
}

void document_destroy(Document *document) {
    if (!document)
        return;
    document_sweep(document);
    cut_destroy(document->cut);
    drop_steps(document, 0);
    replay_cache_free(&document->reels);
    json_decref(document->spellings);
    json_decref(document->saved);
    free(document->steps.items);
    free(document->retired.items);
    free(document->path);
    free(document);
}

int document_subject(const Document *document, const Clip *clip) {
    int subject = document_setup(document, clip)->subject_body;
    return subject > 0 ? subject : scene_find_most_travelled_body(clip->replay->scene);
}

json_t *document_copy(const Document *document) {
    return json_deep_copy(document_json(document));
}

static bool is_in_gesture(const Document *document) {
    return document->gesture &&
           document->steps.items[document->current].gesture == document->gesture;
}

bool document_commit(Document *document, json_t *json, const char *label) {
    shot_make_paths_absolute(json, document->path ? document->path : "", NULL);
    bool is_same = json_equal(json, document_json(document));
    if (is_same || !lay_out(document, json)) {
        json_decref(json);
        return is_same;
    }
    document->current += !is_in_gesture(document);
    drop_steps(document, document->current);
    PUSH(document->steps, (UndoStep){json, label, document->gesture});
    return true;
}

void document_fuse(Document *document) {
    UndoStep *last = &document->steps.items[--document->current];
    json_decref(last->json);
    *last = last[1];
    document->steps.count = document->current + 1;
}

static bool go_to(Document *document, size_t step) {
    bool laid = lay_out(document, document->steps.items[step].json);
    document->current = laid ? step : document->current;
    return laid;
}

bool document_undo(Document *document) {
    return document->current > 0 ? go_to(document, document->current - 1)
                                 : rt_fail(document->reels.report, "there is nothing to undo");
}

bool document_redo(Document *document) {
    return document->current + 1 < document->steps.count
               ? go_to(document, document->current + 1)
               : rt_fail(document->reels.report, "there is nothing to redo");
}

bool document_rewind(Document *document) {
    return is_in_gesture(document) && document_undo(document);
}

bool document_refresh(Document *document) {
    return go_to(document, document->current);
}

void document_sweep(Document *document) {
    EACH (cut, document->retired)
        cut_destroy(*cut);
    document->retired.count = 0;
}

bool document_has_edits(const Document *document) {
    return !json_equal(document_json(document), document->saved);
}

bool document_is_dirty(const Document *document) {
    return document->is_outdated || document_has_edits(document);
}

const char *document_source(const Document *document) {
    return document->path ? document->path : document->reels.replays.items[0]->paths.items[0];
}

static void note_saved(Document *document) {
    document->is_outdated = false;
    json_decref(document->saved);
    document->saved = json_incref(document_json(document));
}

void document_start_here(Document *document) {
    json_t *json = json_incref(document_json(document));
    document->has_extras |= document_has_edits(document);
    drop_steps(document, document->current = 0);
    PUSH(document->steps, (UndoStep){json});
    note_saved(document);
}

// The editor keeps no list of inputs as it goes, since it outlives its documents.
static bool write_sparing_inputs(const Document *document, ShotDestination destination) {
    InputFiles inputs = {0}, *outer = input_files_set_current(&inputs);
    const Shot *shot = document->cut->shot;
    EACH (clip, document_timeline(document)->clips)
        file_references_add_inputs(clip->merged_json);
    EACH (path, shot->preset_paths)
        input_files_add_to_current(*path);
    EACH (reel, document->reels.replays) {
        EACH (path, (*reel)->input_files.paths)
            input_files_add_to_current(*path);
    }
    const bool written = shot_write(document_json(document), destination, document->reels.report);
    input_files_set_current(outer);
    input_files_free(&inputs);
    return written;
}

bool document_save(Document *document, const char *path) {
    char *whole = absolute_path(path);
    bool is_own = document->path && strcmp(whole, document->path) == 0;
    const ShotDestination destination = {.path = whole,
                                         .original_paths = is_own ? document->spellings : NULL,
                                         .is_source_file = is_own && !document->is_outdated};
    if (!write_sparing_inputs(document, destination)) {
        free(whole);
        return false;
    }
    if (!is_own)
        json_object_clear(document->spellings);
    free(document->path);
    document->path = whole;
    document->has_extras = false;
    note_saved(document);
    return true;
}

bool document_reload(Document *document) {
    json_t *json = load_shot(document->path, NULL, document->reels.report);
    if (!json)
        return false;
    shot_make_paths_absolute(json, document->path, document->spellings);
    json_t *replay = json_object_get(document_json(document), "replay");
    if (replay && !json_object_get(json, "replay")) // the command line gave it
        json_object_set_new(json, "replay", json_deep_copy(replay));
    if (!document_commit(document, json, "Reload"))
        return rt_fail_in(document->reels.report, "%s", document->path);
    note_saved(document);
    return true;
}
