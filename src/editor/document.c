// The document's undo history, and reading and writing its file.
#include "editor/document.h"

#include <assert.h>
#include <string.h>

#include "io/allowed_paths.h"
#include "io/json_file.h"
#include "os/path.h"
#include "shot/file_references.h"
#include "shot/shot_file.h"

// Makes a snapshot of `json` the current one. On failure the old one stays.
static bool replace_snapshot(Document *document, json_t *json) {
    ShotSnapshot *snapshot = snapshot_create(&document->replay_cache, json);
    if (!snapshot)
        return false;
    document_adopt_retired_snapshot(document, document->snapshot);
    document->snapshot = snapshot;
    return true;
}

Document *document_create(const json_t *json, const char *path, ImportOptions options,
                          Report *report) {
    Document *document = rt_alloc(1, sizeof *document);
    *document = (Document){.replay_cache = {.import_options = options, .report = report},
                           .path = path ? os_path_with_real_folder(path) : NULL,
                           .original_paths = json_object()};
    json_t *first_json = json_deep_copy(json);
    shot_make_paths_absolute(first_json, path ? path : "", document->original_paths);
    document->saved_json = json_incref(first_json);
    PUSH(document->steps, (UndoStep){.json = first_json});
    if (!replace_snapshot(document, first_json)) {
        if (path)
            rt_add_context(report, "%s", path);
        document_destroy(document);
        return NULL;
    }
    document->id = document_revision(document);
    return document;
}

// Sets the shot's `replay`: one path, or a list of them.
static bool set_replay_paths(json_t *shot, const StringList *paths, Report *report) {
    json_t *list = json_array();
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < paths->count; i++) {
        char *full_path = os_path_with_real_folder(paths->items[i]);
        is_valid = json_array_append_new(list, json_string(full_path)) == 0;
        if (!is_valid)
            rt_fail(report, "%s: a shot can only name files whose paths are UTF-8", full_path);
        free(full_path);
    }
    if (is_valid)
        json_object_set(shot, "replay", paths->count == 1 ? json_array_get(list, 0) : list);
    json_decref(list);
    return is_valid;
}

// Reads a shot file, and checks that it may name the files that it does. `replacement_replays` may
// be NULL.
static json_t *load_shot_file(const char *path, const StringList *replacement_replays,
                              Report *report) {
    file_references_allow_folder(path);
    json_t *json = json_file_load(path, report);
    if (replacement_replays && replacement_replays->count) {
        json_object_del(json, "replay"); // which is not opened, and so needs no permission
        EACH (replay_path, *replacement_replays)
            allowed_paths_add_for_shot(*replay_path);
    }
    if (json && !file_references_check(json, path, report)) {
        json_decref(json);
        return NULL;
    }
    return json;
}

Document *document_open(const char *shot_path, const StringList *replay_paths,
                        const json_t *mapping, ImportOptions options, Report *report) {
    json_t *json = shot_path ? load_shot_file(shot_path, replay_paths, report) : json_object();
    if (!json)
        return NULL;
    if (json_object_size(mapping)) {
        json_t *layer = json_pack("{so}", "import", json_deep_copy(mapping));
        shot_make_paths_absolute(layer, "", NULL);
        json_object_update_new(json, layer);
    }
    const bool has_replay_paths = replay_paths && replay_paths->count;
    Document *document = NULL;
    if (!has_replay_paths || set_replay_paths(json, replay_paths, report))
        document = document_create(json, shot_path, options, report);
    if (document)
        document->has_command_line_settings = has_replay_paths;
    json_decref(json);
    return document;
}

static void truncate_steps(Document *document, size_t count) {
    for (size_t i = count; i < document->steps.count; i++)
        json_decref(document->steps.items[i].json);
    document->steps.count = count;
}

void document_destroy(Document *document) {
    if (!document)
        return;
    document_free_retired_snapshots(document);
    snapshot_destroy(document->snapshot);
    truncate_steps(document, 0);
    replay_cache_free(&document->replay_cache);
    json_decref(document->original_paths);
    json_decref(document->saved_json);
    free(document->steps.items);
    free(document->retired_snapshots.items);
    free(document->path);
    free(document);
}

json_t *document_copy_json(const Document *document) {
    return json_deep_copy(document_json(document));
}

static bool is_current_step_in_gesture(const Document *document) {
    return document->gesture &&
           document->steps.items[document->current_step].gesture == document->gesture;
}

// Within a gesture, the new step replaces the current one. Either way, the redo steps are dropped.
static void adopt_step(Document *document, json_t *json, const char *label) {
    if (!is_current_step_in_gesture(document))
        document->current_step++;
    truncate_steps(document, document->current_step);
    PUSH(document->steps, (UndoStep){.json = json, .label = label, .gesture = document->gesture});
}

bool document_adopt_change(Document *document, json_t *json, const char *label) {
    shot_make_paths_absolute(json, document->path ? document->path : "", NULL);
    const bool is_unchanged = json_equal(json, document_json(document));
    if (is_unchanged || !replace_snapshot(document, json)) {
        json_decref(json);
        return is_unchanged;
    }
    adopt_step(document, json, label);
    return true;
}

DocumentTransaction document_begin_transaction(Document *document) {
    const DocumentTransaction transaction = {.steps = document->steps,
                                             .current_step = document->current_step,
                                             .gesture = document->gesture,
                                             .snapshot = document->snapshot};
    json_t *json = json_incref(document_json(document));
    document->steps = (UndoSteps){0};
    PUSH(document->steps, (UndoStep){.json = json});
    document->current_step = 0;
    document->gesture = 0;
    return transaction;
}

static void restore_retired_snapshot(Document *document, ShotSnapshot *snapshot) {
    EACH (retired, document->retired_snapshots) {
        if (*retired == snapshot)
            *retired = document->snapshot;
    }
    document->snapshot = snapshot;
}

bool document_end_transaction(Document *document, DocumentTransaction transaction,
                              bool has_succeeded, const char *label) {
    json_t *json = json_incref(document_json(document));
    truncate_steps(document, 0);
    free(document->steps.items);
    document->steps = transaction.steps;
    document->current_step = transaction.current_step;
    document->gesture = transaction.gesture;
    if (has_succeeded && !json_equal(json, document_json(document))) {
        adopt_step(document, json, label);
    } else {
        json_decref(json);
        restore_retired_snapshot(document, transaction.snapshot);
    }
    return has_succeeded;
}

static bool go_to_step(Document *document, size_t step) {
    if (!replace_snapshot(document, document->steps.items[step].json))
        return false;
    document->current_step = step;
    return true;
}

bool document_undo(Document *document) {
    if (document->current_step == 0)
        return rt_fail(document_report(document), "there is nothing to undo");
    return go_to_step(document, document->current_step - 1);
}

bool document_redo(Document *document) {
    if (document->current_step + 1 == document->steps.count)
        return rt_fail(document_report(document), "there is nothing to redo");
    return go_to_step(document, document->current_step + 1);
}

bool document_undo_gesture(Document *document) {
    return is_current_step_in_gesture(document) && document_undo(document);
}

bool document_refresh(Document *document) {
    return replace_snapshot(document, document_json(document));
}

void document_adopt_retired_snapshot(Document *document, ShotSnapshot *snapshot) {
    PUSH(document->retired_snapshots, snapshot);
}

void document_free_retired_snapshots(Document *document) {
    EACH (snapshot, document->retired_snapshots)
        snapshot_destroy(*snapshot);
    document->retired_snapshots.count = 0;
}

bool document_has_edits(const Document *document) {
    return !json_equal(document_json(document), document->saved_json);
}

bool document_is_dirty(const Document *document) {
    return document->is_outdated || document_has_edits(document);
}

const char *document_source_path(const Document *document) {
    if (document->path)
        return document->path;
    return document->replay_cache.replays.items[0]->paths.items[0];
}

static void mark_saved(Document *document) {
    document->is_outdated = false;
    json_decref(document->saved_json);
    document->saved_json = json_incref(document_json(document));
}

void document_clear_history(Document *document) {
    if (document_has_edits(document))
        document->has_command_line_settings = true;
    json_t *json = json_incref(document_json(document));
    truncate_steps(document, 0);
    PUSH(document->steps, (UndoStep){.json = json});
    document->current_step = 0;
    mark_saved(document);
}

// Writes the shot, unless that would replace a file that it uses. A command lists such files as it
// reads them. The editor opens one document after another, so it lists the current one's here.
static bool write_protecting_inputs(const Document *document, ShotDestination destination) {
    InputFiles inputs = {0};
    InputFiles *previous_inputs = input_files_set_current(&inputs);
    EACH (clip, document_timeline(document)->clips)
        file_references_add_inputs(clip->merged_json);
    EACH (path, document->snapshot->shot->preset_paths)
        input_files_add_to_current(*path);
    EACH (replay, document->replay_cache.replays) {
        EACH (path, (*replay)->input_files.paths)
            input_files_add_to_current(*path);
    }
    const bool is_written =
        shot_write(document_json(document), destination, document_report(document));
    input_files_set_current(previous_inputs);
    input_files_free(&inputs);
    return is_written;
}

bool document_save(Document *document, const char *path) {
    char *full_path = os_path_with_real_folder(path);
    const bool is_same_path = document->path && strcmp(full_path, document->path) == 0;
    const ShotDestination destination = {.path = full_path,
                                         .original_paths =
                                             is_same_path ? document->original_paths : NULL,
                                         .is_source_file = is_same_path && !document->is_outdated};
    if (!write_protecting_inputs(document, destination)) {
        free(full_path);
        return false;
    }
    if (!is_same_path)
        json_object_clear(document->original_paths);
    free(document->path);
    document->path = full_path;
    document->has_command_line_settings = false;
    mark_saved(document);
    return true;
}

bool document_reload(Document *document) {
    assert(document->path);
    json_t *json = load_shot_file(document->path, NULL, document_report(document));
    if (!json)
        return false;
    shot_make_paths_absolute(json, document->path, document->original_paths);
    // A file that names no replay keeps the replay from the command line.
    const json_t *replay = json_object_get(document_json(document), "replay");
    if (replay && !json_object_get(json, "replay"))
        json_object_set_new(json, "replay", json_deep_copy(replay));
    if (!document_adopt_change(document, json, "Reload"))
        return rt_fail_in(document_report(document), "%s", document->path);
    mark_saved(document);
    return true;
}
