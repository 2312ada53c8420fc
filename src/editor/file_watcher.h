// Notices when the files that a shot was made from change on disk.
#pragma once

#include "editor/document.h"

// All zeroes is watching nothing.
typedef struct {
    json_t *stamps; // by path
} FileWatcher;

typedef struct {
    bool shot, others; // its own file; and a preset or a LUT
} FileChanges;

// Says what has changed since the last look. A file that is seen for the first time has not.
FileChanges watch_look(FileWatcher *watch, const Document *document);
void watch_free(FileWatcher *watch);
