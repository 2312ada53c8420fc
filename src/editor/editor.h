// All that the editor knows, apart from how its window shows it.
#pragma once

#include "base/names.h"
#include "editor/ab_comparison.h"
#include "editor/autosave.h"
#include "editor/background_export.h"
#include "editor/file_watcher.h"
#include "editor/free_camera.h"
#include "editor/playhead.h"
#include "editor/preview.h"
#include "editor/timeline_handles.h"
#include "io/allowed_paths.h"

#define LEAST_UI_SCALE 0.5
#define MOST_UI_SCALE 4

typedef enum { NOTICE_INFO, NOTICE_WARNING, NOTICE_ERROR } NoticeKind;

typedef enum {
    DIALOG_NONE,
    DIALOG_KEYS,
    DIALOG_OPEN,
    DIALOG_SAVE,
    DIALOG_EXPORT,
    DIALOG_STILL,
    DIALOG_UNSAVED,   // before what is intended
    DIALOG_EXPORTING, // the same
    DIALOG_RECOVER,
    DIALOG_CHANGED, // the shot's file, while there is unsaved work
    DIALOG_ALLOW    // files outside the allowed places
} Dialog;

// What is to be done once the document has been let go.
typedef struct {
    bool quits;
    char *path;      // or else, to open
    bool is_example; // which is opened as a copy
} Intent;

typedef struct {
    const Scene *scene; // that the body is of
    int body;           // LEVEL_BODY for none
    bool has_handle;
    HandleKind kind;
    size_t clip, item;
} Selection;

typedef enum {
    GUIDE_THIRDS,
    GUIDE_SAFE_AREA,
    GUIDE_DEAD_ZONE,
    GUIDE_POINTS,
    GUIDE_INPUTS,
    GUIDE_KINDS
} Guide;

typedef struct Editor Editor;

// What to do again once the files that were refused are allowed. `run` may be NULL.
typedef struct {
    void (*run)(Editor *editor, const void *user);
    const void *user;
} Retry;

struct Editor {
    ImportOptions import;
    Report report;      // its warnings become notices
    Document *document; // or NULL
    Playhead playhead;
    bool loops_clip;
    TimelineHandles handles;
    TimelineEvents happenings;
    unsigned listed_revision; // that those are of
    Selection selection;
    Preview monitor;
    BackgroundExport exporter;
    Autosave recovery;
    AbandonedAutosave remains;
    FileWatcher watch;
    AbComparison trial;
    int seeks_finding; // 1 or -1: the way to go, once the findings are known

    bool is_free, rides; // the free camera is in use; and it moves as the subject does
    FreeCamera flight;
    struct {
        const Scene *scene;
        int body;
        Vec3 position;
    } ridden;
    bool guides[GUIDE_KINDS], shows_pixels, has_onion_skin;
    NdcPoint aim; // where the mouse is in the picture, or else its middle
    double zoom;  // steps that the timeline has yet to zoom in by
    double scale; // of text and controls

    NoticeKind notice_kind;
    char notice[1200];
    NameMap warned;
    Dialog dialog, after_save;
    Intent intent;
    PathSet refused; // that DIALOG_ALLOW asks about
    Retry retry;
    bool has_quit;
};

// editor.c. Zero it, and set its import options, its monitor's device and its recovery folder
// first.
void editor_start(Editor *editor);
void editor_free(Editor *editor);
void editor_tell(Editor *editor, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);
// Shows the report's failure, or else clears the last. Gives back `worked`.
bool editor_did(Editor *editor, bool worked);
// The same, with what to do if the failure was a refused file that the user then allows.
bool editor_did_or_asks(Editor *editor, bool worked, Retry retry);
// Plays on, and keeps the playhead, the handles and the selection true to the document.
void editor_update(Editor *editor, double seconds);

static inline const Timeline *editor_timeline(const Editor *editor) {
    return document_timeline(editor->document);
}

static inline const Clip *editor_clip(const Editor *editor) {
    return timeline_clip_at_frame(editor_timeline(editor), editor->playhead.frame);
}

static inline double editor_seconds(const Editor *editor) { // into that clip
    return playhead_seconds(&editor->playhead, editor_timeline(editor));
}

void editor_seek(Editor *editor, double film_time);      // and pause
void editor_keep_to_clip(Editor *editor, size_t number); // brings the playhead back within it
const ShotSnapshot *editor_cut(const Editor *editor);    // that is shown: the document's, or A
CameraState editor_framing(const Editor *editor);        // that one's
View editor_view(const Editor *editor);                  // that is being looked through
PreviewKey editor_sighting(const Editor *editor);
void editor_free_camera(Editor *editor); // starts where the shot's is, unless it is in use
int editor_entity(const Editor *editor); // the selected body, if it is of the present clip
const TimelineHandle *editor_handle(const Editor *editor); // the selected one, or NULL
void editor_select_handle(Editor *editor, HandleKind kind, size_t clip, size_t item);
Vec3 editor_centre_of(const Editor *editor, int body);

// files.c
void editor_adopt(Editor *editor, Document *document); // which may be NULL; it offers any recovery
// Asks first, if work would be lost.
void editor_intend(Editor *editor, bool quits, const char *path, bool is_example);
void editor_go_ahead(Editor *editor);
void editor_stay(Editor *editor); // closes any dialog, and drops what was intended
// With no path, to its own file, or else it asks for one. Then it goes on with what was intended.
void editor_save(Editor *editor, const char *path);
void editor_reload(Editor *editor); // the shot, from its file
void editor_recover(Editor *editor, bool wanted);
// Autosaves, hears from an export, and reloads what has changed on disk. Says whether there is
// news.
bool editor_tend_files(Editor *editor, bool may_change);

// permission.c
void editor_ask_to_allow(Editor *editor, PathSet refused, Retry retry); // takes over `refused`
void editor_allow(Editor *editor); // and remembers them, unless it is confined

// reviewing.c
void editor_review(Editor *editor, bool is_on);
void editor_keep_as_a(Editor *editor);
void editor_show_a(Editor *editor, bool shows_a);
void editor_seek_tick(Editor *editor, const Tick *tick);
void editor_seek_finding(Editor *editor, int way);
// Measures for about so many seconds, if there is any to do. Says whether there is news.
bool editor_tend_review(Editor *editor, double seconds);
