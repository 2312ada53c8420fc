// The shot being edited, and its history. It is always a valid shot: a change that would break it
// is refused, with the cause in its report.
#pragma once

#include "editor/snapshot.h"

typedef struct {
    json_t *json;      // every path in it is absolute
    const char *label; // of the change that led here
    unsigned gesture;
} UndoStep;

typedef struct {
    ReplayCache reels;
    char *path;        // of its file, or NULL while it has none
    json_t *spellings; // of the paths in that file
    json_t *saved;     // as it was last read or written
    bool is_outdated;  // the file has changed since, and that has not been read
    bool has_extras;   // from the command line, which the file lacks
    ARRAY(UndoStep) steps;
    size_t current;
    unsigned gesture;  // while it is not 0, changes with the same number make one step
    unsigned revision; // its cut's
    unsigned opened;   // its first
    ShotSnapshot *cut;
    ARRAY(ShotSnapshot *) retired;
} Document;

// Takes over `json`. `path` may be NULL. The report must outlive the document.
Document *document_create(json_t *json, const char *path, ImportOptions options, Report *report);
// Opens a shot file, replays, or both; either may be NULL. `mapping`, unless NULL, replaces the
// shot's `import`.
Document *document_open(const char *shot_path, const StringList *replays, const json_t *mapping,
                        ImportOptions options, Report *report);
void document_destroy(Document *document);

static inline json_t *document_json(const Document *document) {
    return document->steps.items[document->current].json;
}

static inline const Timeline *document_timeline(const Document *document) {
    return &document->cut->shoot.timeline;
}

static inline const PreparedClip *document_setup(const Document *document, const Clip *clip) {
    return &document->cut->shoot.clips[clip->index];
}

// The clip's subject or, if its camera needs none, the entity that moves most; or -1.
int document_subject(const Document *document, const Clip *clip);

// To make a change: alter a copy, and commit that, which takes it over. `label` must be a constant.
json_t *document_copy(const Document *document);
bool document_commit(Document *document, json_t *json, const char *label);
// Makes the last two changes one step.
void document_fuse(Document *document);
bool document_undo(Document *document);
bool document_redo(Document *document);
// Undoes what the present gesture has done, if anything, so that it can start again.
bool document_rewind(Document *document);
// Lays it out again, after a preset or a LUT has changed.
bool document_refresh(Document *document);
// Clips stay valid through changes, until this is called.
void document_sweep(Document *document);

// Makes the present state the first, with nothing unsaved.
void document_start_here(Document *document);
bool document_has_edits(const Document *document);
bool document_is_dirty(const Document *document);      // has those, or is outdated
const char *document_source(const Document *document); // its file, or else its first replay
bool document_save(Document *document, const char *path);
// Reads its file again, as a step that can be undone.
bool document_reload(Document *document);
