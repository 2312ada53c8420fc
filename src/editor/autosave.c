// Writes autosaves, and finds those that other editors have abandoned.
#include "editor/autosave.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "io/json_file.h"
#include "io/output.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/path.h"
#include "os/program.h"
#include "shot/file_references.h"

#define NAME_PREFIX "unsaved-"

// An autosave is replaced with each change, so its lock is on a file beside it.
static char *lock_path_for(const char *autosave_path) {
    return rt_format("%s.lock", autosave_path);
}

// Returns NULL if another editor holds the lock.
static OsLock *lock_autosave(const char *path) {
    char *lock_path = lock_path_for(path);
    OsLock *lock = os_lock_create(lock_path);
    free(lock_path);
    return lock;
}

static void remove_files(const char *path) {
    char *lock_path = lock_path_for(path);
    os_remove(path);
    os_remove(lock_path);
    free(lock_path);
}

static void release_file(Autosave *autosave) {
    os_lock_destroy(autosave->lock);
    free(autosave->path);
    *autosave = (Autosave){.folder = autosave->folder};
}

void autosave_remove(Autosave *autosave) {
    if (autosave->path)
        remove_files(autosave->path);
    release_file(autosave);
}

static void claim_new_path(Autosave *autosave) {
    char *name =
        rt_format(NAME_PREFIX "%" PRId64 "-%ld.json", os_calendar_seconds(), os_program_id());
    autosave->path = os_path_join(autosave->folder, name);
    autosave->lock = lock_autosave(autosave->path);
    free(name);
}

static bool write_document(const char *path, const Document *document, Report *report) {
    OutputFile output;
    if (!output_open(&output, path, report))
        return false;
    json_t *json = json_object();
    json_object_set_new(json, "source", json_string_nocheck(document_source_path(document)));
    json_object_set_new(json, "has_file", json_boolean(document->path != NULL));
    json_object_set_new(json, "is_outdated", json_boolean(document->is_outdated));
    json_object_set(json, "saved", document->saved_json);
    json_object_set(json, "shot", document_json(document));
    rt_json_write(output.stream, json);
    json_decref(json);
    return output_close(&output, true, report);
}

bool autosave_update(Autosave *autosave, const Document *document, Report *report) {
    if (!document_is_dirty(document)) {
        autosave_remove(autosave);
        return true;
    }
    if (autosave->revision == document_revision(document))
        return true;
    autosave->revision = document_revision(document);
    if (!autosave->path)
        claim_new_path(autosave);
    return write_document(autosave->path, document, report) ||
           rt_fail_in(report, "cannot autosave");
}

void autosave_free(Autosave *autosave) {
    release_file(autosave);
    free(autosave->folder);
    *autosave = (Autosave){0};
}

const char *abandoned_autosave_source_path(const AbandonedAutosave *abandoned) {
    return json_string_value(json_object_get(abandoned->json, "source"));
}

// Fails if the autosave is in use, or is not valid.
static bool read_abandoned(const char *path, AbandonedAutosave *abandoned) {
    *abandoned = (AbandonedAutosave){0};
    OsFileInfo info;
    OsLock *lock = os_file_info(path, &info) ? lock_autosave(path) : NULL;
    if (!lock)
        return false;
    os_lock_destroy(lock);
    *abandoned = (AbandonedAutosave){.path = rt_copy_text(path),
                                     .json = json_file_load(path, &(Report){0}),
                                     .modified_seconds = info.modified_seconds};
    if (abandoned_autosave_source_path(abandoned))
        return true;
    abandoned_autosave_free(abandoned);
    return false;
}

AbandonedAutosave abandoned_autosave_find(const char *folder, const char *source_path) {
    AbandonedAutosave newest = {0};
    StringList names = os_folder_list(folder);
    EACH (name, names) {
        if (!g_str_has_prefix(*name, NAME_PREFIX) || !os_path_has_extension(*name, ".json"))
            continue;
        char *path = os_path_join(folder, *name);
        AbandonedAutosave candidate;
        const bool matches =
            read_abandoned(path, &candidate) &&
            (!source_path || strcmp(abandoned_autosave_source_path(&candidate), source_path) == 0);
        if (matches && (!newest.path || candidate.modified_seconds > newest.modified_seconds)) {
            abandoned_autosave_free(&newest);
            newest = candidate;
        } else {
            abandoned_autosave_free(&candidate);
        }
        free(path);
    }
    string_list_free(&names);
    return newest;
}

static bool was_modified_after(const char *path, const char *other_path) {
    OsFileInfo info, other_info;
    return os_file_info(path, &info) && os_file_info(other_path, &other_info) &&
           os_file_is_newer(&info, &other_info);
}

Document *abandoned_autosave_open(const AbandonedAutosave *abandoned, ImportOptions options,
                                  Report *report) {
    const json_t *json = abandoned->json;
    const bool has_shot_file = json_is_true(json_object_get(json, "has_file"));
    const char *shot_path = has_shot_file ? abandoned_autosave_source_path(abandoned) : NULL;
    if (shot_path)
        file_references_allow_folder(shot_path);
    Document *document = document_create(json_object_get(json, "shot"), shot_path, options, report);
    if (!document)
        return NULL;
    // The autosave's paths are absolute, whatever the shot file's are.
    json_object_clear(document->original_paths);
    json_decref(document->saved_json);
    document->saved_json = json_deep_copy(json_object_get(json, "saved"));
    document->is_outdated = shot_path && (was_modified_after(shot_path, abandoned->path) ||
                                          json_is_true(json_object_get(json, "is_outdated")));
    return document;
}

void abandoned_autosave_remove_file(const AbandonedAutosave *abandoned) {
    if (abandoned->path)
        remove_files(abandoned->path);
}

void abandoned_autosave_free(AbandonedAutosave *abandoned) {
    free(abandoned->path);
    json_decref(abandoned->json);
    *abandoned = (AbandonedAutosave){0};
}
