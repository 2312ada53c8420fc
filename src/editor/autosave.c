#include "editor/autosave.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/output.h"
#include "io/read.h"
#include "shot/file_references.h"

// The copy itself is replaced with each change, so a file beside it holds the lock. Gives -1 if
// another process has that.
static int take_lock(const char *path) {
    char *name = rt_format("%s.lock", path);
    int lock = open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    free(name);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

static void remove_copy(const char *path) {
    char *name = rt_format("%s.lock", path);
    remove(path);
    remove(name);
    free(name);
}

static void let_go(Autosave *recovery) {
    if (recovery->path)
        close(recovery->lock);
    free(recovery->path);
    *recovery = (Autosave){recovery->folder};
}

bool recovery_keep(Autosave *recovery, const Document *document, Report *report) {
    if (!document || !document_is_dirty(document)) {
        if (recovery->path)
            remove_copy(recovery->path);
        let_go(recovery);
        return true;
    }
    if (recovery->revision == document->revision)
        return true;
    recovery->revision = document->revision;
    if (!recovery->path) {
        recovery->path = rt_format("%sunsaved-%lld-%ld.json", recovery->folder,
                                   (long long)time(NULL), (long)getpid());
        recovery->lock = take_lock(recovery->path);
    }
    json_t *json =
        json_pack("{sosbsbsOsO}", "source", json_string_nocheck(document_source(document)),
                  "has_file", document->path != NULL, "is_outdated", document->is_outdated, "saved",
                  document->saved, "shot", document_json(document));
    OutputFile output;
    bool opened = output_open(&output, recovery->path, report);
    if (opened)
        rt_json_write(output.stream, json);
    json_decref(json);
    return output_close(&output, opened, report) || rt_fail_in(report, "cannot autosave");
}

void recovery_free(Autosave *recovery) {
    let_go(recovery);
    free(recovery->folder);
}

static AbandonedAutosave examine(char *path, const char *source) {
    AbandonedAutosave remains = {path};
    struct stat status;
    int lock = stat(path, &status) == 0 ? take_lock(path) : -1;
    if (lock >= 0) {
        close(lock);
        remains = (AbandonedAutosave){path, json_file_load(path, &(Report){0}), status.st_mtime};
    }
    const char *own = json_string_value(json_object_get(remains.json, "source"));
    if (!own || (source && strcmp(own, source) != 0))
        remains_free(&remains, false);
    return remains;
}

AbandonedAutosave remains_find(const Autosave *recovery, const char *source) {
    AbandonedAutosave newest = {0};
    DIR *folder = opendir(recovery->folder);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, "unsaved-", 8) != 0 ||
            !os_path_has_extension(entry->d_name, ".json"))
            continue;
        AbandonedAutosave found =
            examine(rt_format("%s%s", recovery->folder, entry->d_name), source);
        bool wins = found.path && (!newest.path || found.time > newest.time);
        remains_free(wins ? &newest : &found, false);
        newest = wins ? found : newest;
    }
    if (folder)
        closedir(folder);
    return newest;
}

static bool is_newer(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 &&
           (a.st_mtime != b.st_mtime ? a.st_mtime > b.st_mtime
                                     : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

Document *remains_open(const AbandonedAutosave *remains, ImportOptions options, Report *report) {
    const json_t *json = remains->json;
    const char *path = json_is_true(json_object_get(json, "has_file"))
                           ? json_string_value(json_object_get(json, "source"))
                           : NULL;
    if (path)
        file_references_allow_folder(path);
    Document *document =
        document_create(json_deep_copy(json_object_get(json, "shot")), path, options, report);
    if (!document)
        return NULL;
    json_object_clear(document->spellings);
    json_decref(document->saved);
    document->saved = json_deep_copy(json_object_get(json, "saved"));
    document->is_outdated = path && (is_newer(path, remains->path) ||
                                     json_is_true(json_object_get(json, "is_outdated")));
    return document;
}

void remains_free(AbandonedAutosave *remains, bool removes) {
    if (removes && remains->path)
        remove_copy(remains->path);
    free(remains->path);
    json_decref(remains->json);
    *remains = (AbandonedAutosave){0};
}
