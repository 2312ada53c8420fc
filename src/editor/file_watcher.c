// Compares each file of a shot with how it was last seen.
#include "editor/file_watcher.h"

#include "os/file.h"

// Text editors may save by renaming, so the stamp has the file's identity, and a missing file
// counts as unchanged. `path` may be NULL.
static bool poll_file(FileWatcher *watcher, const char *path) {
    OsFileInfo info;
    if (!path || !os_file_info(path, &info))
        return false;
    json_t *stamp =
        json_pack("[IIII]", (json_int_t)info.id.index, (json_int_t)info.size,
                  (json_int_t)info.modified_seconds, (json_int_t)info.modified_nanoseconds);
    const json_t *old_stamp = json_object_get(watcher->stamps, path);
    const bool has_changed = old_stamp && !json_equal(old_stamp, stamp);
    json_object_set_new_nocheck(watcher->stamps, path, stamp);
    return has_changed;
}

FileChanges file_watcher_poll(FileWatcher *watcher, const Document *document) {
    if (!watcher->stamps)
        watcher->stamps = json_object();
    FileChanges changes = {.has_shot_changed = poll_file(watcher, document->path)};
    EACH (path, document->snapshot->shot->preset_paths)
        changes.has_dependency_changed |= poll_file(watcher, *path);
    EACH (clip, document_timeline(document)->clips) {
        changes.has_dependency_changed |= poll_file(watcher, clip->settings.look.lut_path);
        changes.has_dependency_changed |= poll_file(watcher, clip->settings.camera.file);
    }
    return changes;
}

void file_watcher_free(FileWatcher *watcher) {
    json_decref(watcher->stamps);
    *watcher = (FileWatcher){0};
}
