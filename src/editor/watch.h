// Notices when the files that a shot was made from change on disk.
#pragma once

#include "editor/document.h"

// All zeroes is watching nothing.
typedef struct {
    json_t *stamps; // by path
} Watch;

typedef struct {
    bool shot, others; // its own file; and a preset or a LUT
} Changes;

// Says what has changed since the last look. A file that is seen for the first time has not.
Changes watch_look(Watch *watch, const Document *document);
void watch_free(Watch *watch);
