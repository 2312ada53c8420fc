// The shot that is being edited, and its undo history. It is always a valid shot: a change that
// would break it is refused, with the cause in the document's report.
#pragma once

#include "editor/snapshot.h"

typedef struct {
    json_t *json;      // the whole shot, in which every path is absolute
    const char *label; // names the change that led to this state
    unsigned gesture;  // the document's gesture when that change was made
} UndoStep;

typedef ARRAY(UndoStep) UndoSteps;

typedef struct {
    ReplayCache replay_cache;

    char *path;                     // of the shot file, or NULL while there is none
    json_t *original_paths;         // how that file spells each absolute path
    json_t *saved_json;             // the shot as it was last read or written
    bool is_outdated;               // the file has changed since then, and has not been reloaded
    bool has_command_line_settings; // the shot has some that the file lacks, yet is not dirty

    UndoSteps steps;
    size_t current_step;
    // Identifies one drag of the mouse, or is 0. Changes in the same gesture make one undo step.
    unsigned gesture;
    // An edit that changes a clip's length makes up for that, and does not ripple.
    bool keeps_later_cuts;

    ShotSnapshot *snapshot;                  // of the current step
    ARRAY(ShotSnapshot *) retired_snapshots; // replaced, but perhaps still in use in this frame
    unsigned id;                             // differs for every document of this process
} Document;

// Copies `json`, whose relative paths start beside `path`, or in the working folder if that is
// NULL. The report must outlive the document.
Document *document_create(const json_t *json, const char *path, ImportOptions options,
                          Report *report);
// Opens a shot file, replays, or both; either may be NULL. The replays replace the shot's, and a
// `mapping` that is not NULL replaces its `import`.
Document *document_open(const char *shot_path, const StringList *replay_paths,
                        const json_t *mapping, ImportOptions options, Report *report);
void document_destroy(Document *document);

// ---- The current state. What these return stays valid until document_free_retired_snapshots.

static inline json_t *document_json(const Document *document) {
    return document->steps.items[document->current_step].json;
}

// Changes whenever the shot is prepared again.
static inline unsigned document_revision(const Document *document) {
    return document->snapshot->revision;
}

static inline Report *document_report(const Document *document) {
    return document->replay_cache.report;
}

static inline const Timeline *document_timeline(const Document *document) {
    return &document->snapshot->prepared_shot.timeline;
}

static inline const Clip *document_clip(const Document *document, size_t index) {
    return &document_timeline(document)->clips.items[index];
}

static inline Camera *document_camera(const Document *document, const Clip *clip) {
    return document->snapshot->prepared_shot.clips[clip->index].camera;
}

// False in a shot without `clips`, whose one clip is described by the shot's top level.
static inline bool clip_has_own_json(const Clip *clip) {
    return clip->source_json != NULL;
}

// Returns a new reference to the film's own settings: all the layers merged, but for any clip's.
static inline json_t *document_merge_film_settings(const Document *document) {
    return shot_merge_clip(document->snapshot->shot, SIZE_MAX);
}

// ---- Changes

// Returns a new reference to a deep copy of the shot, to be altered and then adopted.
json_t *document_copy_json(const Document *document);
// Makes `json` the next undo step, unless it is invalid or the same. `label` must be a constant.
bool document_adopt_change(Document *document, json_t *json, const char *label);

// The document as it was before a series of changes.
typedef struct {
    UndoSteps steps;
    size_t current_step;
    unsigned gesture;
    ShotSnapshot *snapshot;
} DocumentTransaction;

// The changes between these two become one undo step or, unless they have succeeded, are all taken
// back. Transactions may be nested. The second returns `has_succeeded`.
DocumentTransaction document_begin_transaction(Document *document);
bool document_end_transaction(Document *document, DocumentTransaction transaction,
                              bool has_succeeded, const char *label);

bool document_undo(Document *document);
bool document_redo(Document *document);
// Undoes what the current gesture has changed. Returns whether there was anything.
bool document_undo_gesture(Document *document);
// Prepares the current state again, after a file that it uses has changed.
bool document_refresh(Document *document);
// Keeps a snapshot, or NULL, alive until the next call of document_free_retired_snapshots.
void document_adopt_retired_snapshot(Document *document, ShotSnapshot *snapshot);
// Panels hold clips while they make changes, so old snapshots are freed only between frames.
void document_free_retired_snapshots(Document *document);
// Makes the current state the first, and counts it as saved.
void document_clear_history(Document *document);

// ---- Its file

// Whether the shot differs from what was last read or written.
bool document_has_edits(const Document *document);
// Whether it has such edits, or its file has changed.
bool document_is_dirty(const Document *document);
// The path of its file, or else of its first replay.
const char *document_source_path(const Document *document);
bool document_save(Document *document, const char *path);
// Reads its file again, as a step that can be undone.
bool document_reload(Document *document);
