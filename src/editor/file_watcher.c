#include "editor/file_watcher.h"

#include <sys/stat.h>

// Editors save by renaming as well as by writing, and a file that is missing may be half way there.
static bool has_changed(FileWatcher *watch, const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return false;
    json_t *stamp =
        json_pack("[IIII]", (json_int_t)status.st_ino, (json_int_t)status.st_size,
                  (json_int_t)status.st_mtim.tv_sec, (json_int_t)status.st_mtim.tv_nsec);
    const json_t *known = json_object_get(watch->stamps, path);
    bool changed = known && !json_equal(known, stamp);
    json_object_set_new_nocheck(watch->stamps, path, stamp);
    return changed;
}

FileChanges watch_look(FileWatcher *watch, const Document *document) {
    if (!watch->stamps)
        watch->stamps = json_object();
    FileChanges changes = {has_changed(watch, document->path)};
    EACH (path, document->cut->shot->preset_paths)
        changes.others |= has_changed(watch, *path);
    EACH (clip, document_timeline(document)->clips) {
        changes.others |= has_changed(watch, clip->settings.look.lut_path);
        changes.others |= has_changed(watch, clip->settings.camera.file);
    }
    return changes;
}

void watch_free(FileWatcher *watch) {
    json_decref(watch->stamps);
    *watch = (FileWatcher){0};
}
