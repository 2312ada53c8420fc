// Unsaved work, kept on disk until it is saved or discarded, so that it outlives a crash.
#pragma once

#include <time.h>

#include "editor/document.h"

// Set the folder, which must exist and end in a slash, and leave the rest zero.
typedef struct {
    char *folder;
    char *path; // of this editor's copy, once there is one
    int lock;   // held for as long as the copy is in use
    unsigned revision;
} Autosave;

// Brings the copy up to date, or removes it if the document is NULL or has nothing unsaved.
bool recovery_keep(Autosave *recovery, const Document *document, Report *report);
void recovery_free(Autosave *recovery); // the copy stays

// What an editor that is no longer running left behind.
typedef struct {
    char *path;   // NULL if there is none
    json_t *json; // "source" names the file that was open
    time_t time;
} AbandonedAutosave;

// The newest; and of this source, unless that is NULL.
AbandonedAutosave remains_find(const Autosave *recovery, const char *source);
// The document as it was left, with no history.
Document *remains_open(const AbandonedAutosave *remains, ImportOptions options, Report *report);
void remains_free(AbandonedAutosave *remains, bool removes);
