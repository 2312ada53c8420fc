// Notices when the files that a shot was made from change on disk.
#pragma once

#include "editor/document.h"

// All zeroes has seen no file.
typedef struct {
    json_t *stamps; // for each path, the file's identity, size and time when it was last seen
} FileWatcher;

typedef struct {
    bool has_shot_changed;
    bool has_dependency_changed; // a preset, a LUT or a camera file
} FileChanges;

// Returns what has changed since the last call. A file that is seen for the first time has not.
FileChanges file_watcher_poll(FileWatcher *watcher, const Document *document);
void file_watcher_free(FileWatcher *watcher);
