// Unsaved work, kept on disk until it is saved or discarded, so that it survives a crash.
#pragma once

#include "editor/document.h"
#include "os/lock.h"

// Set the folder, and leave the rest zero.
typedef struct {
    char *folder;      // which must exist; autosave_free frees it
    char *path;        // of this editor's autosave, or NULL while it has none
    OsLock *lock;      // tells other editors that the autosave is in use
    unsigned revision; // of the document, when it was last written
} Autosave;

// Brings the autosave up to date, or removes it if the document has nothing unsaved.
bool autosave_update(Autosave *autosave, const Document *document, Report *report);
void autosave_remove(Autosave *autosave);
// Leaves the file on disk.
void autosave_free(Autosave *autosave);

// An autosave whose editor is no longer running. All zeroes is none.
typedef struct {
    char *path;
    json_t *json;
    int64_t modified_seconds; // in the units of os_calendar_seconds
} AbandonedAutosave;

// Finds the newest one in the folder that was made from `source_path`, or from anything if that is
// NULL.
AbandonedAutosave abandoned_autosave_find(const char *folder, const char *source_path);
// The shot file or the replay that was open.
const char *abandoned_autosave_source_path(const AbandonedAutosave *abandoned);
// Returns the document as it was left, without its undo history.
Document *abandoned_autosave_open(const AbandonedAutosave *abandoned, ImportOptions options,
                                  Report *report);
void abandoned_autosave_remove_file(const AbandonedAutosave *abandoned);
void abandoned_autosave_free(AbandonedAutosave *abandoned);
