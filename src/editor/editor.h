// The editor's state, and the operations on it. It knows nothing of the window, and so can be
// tested without one.
#pragma once

#include "base/names.h"
#include "editor/ab_comparison.h"
#include "editor/audio_player.h"
#include "editor/autosave.h"
#include "editor/background_export.h"
#include "editor/beat_taps.h"
#include "editor/file_watcher.h"
#include "editor/free_camera.h"
#include "editor/keymap.h"
#include "editor/playhead.h"
#include "editor/preview.h"
#include "editor/timeline_handles.h"
#include "io/allowed_paths.h"

#define MIN_UI_SCALE 0.5
#define MAX_UI_SCALE 4

typedef struct Editor Editor;

typedef enum { NOTICE_INFO, NOTICE_WARNING, NOTICE_ERROR } NoticeKind;

// The latest message to the user.
typedef struct {
    NoticeKind kind;
    char text[1200]; // empty if there is none
} Notice;

typedef enum {
    DIALOG_NONE,
    DIALOG_SHORTCUTS,
    DIALOG_OPEN,
    DIALOG_CHOOSE_FILE, // for the editor's file request
    DIALOG_SAVE,
    DIALOG_EXPORT_VIDEO,
    DIALOG_EXPORT_STILL,
    DIALOG_UNSAVED_CHANGES,  // asks before the document is closed
    DIALOG_EXPORT_RUNNING,   // asks before quitting
    DIALOG_RECOVER_AUTOSAVE, // offers the work of an editor that crashed
    DIALOG_FILE_CHANGED,     // the shot's file has changed on disk, and there are unsaved edits
    DIALOG_ALLOW_PATHS,      // a file names others outside the allowed folders
    DIALOG_COUNT
} Dialog;

// Why the document is about to be closed, while dialogs ask about that. All zeroes is no request.
typedef struct {
    bool is_quit;
    char *path_to_open;
    bool is_example; // a shipped shot, which is opened as a copy with no file
} CloseRequest;

// What to do again once the user has allowed the paths that made it fail.
typedef struct {
    void (*run)(Editor *editor, const void *user); // may be NULL
    const void *user;
} RetryCallback;

typedef struct {
    const Scene *scene; // that the body belongs to
    int body;           // LEVEL_BODY for none
    bool has_handle;
    TimelineHandleId handle_id;
} Selection;

// The switches of the menus. None of them changes the film.
typedef enum {
    DISPLAY_THIRDS,
    DISPLAY_SAFE_AREA,
    DISPLAY_DEAD_ZONE,
    DISPLAY_INTEREST_POINTS,
    DISPLAY_INPUTS,
    DISPLAY_ACTUAL_PIXELS,
    DISPLAY_ONION_SKIN,
    DISPLAY_FOLLOW_SUBJECT, // the free camera moves as the subject does
    DISPLAY_CURVE_EDITOR,
    DISPLAY_SNAPS_TO_BEATS,
    DISPLAY_OPTION_COUNT
} DisplayOption;

// The subject that the free camera moves with.
typedef struct {
    const Scene *scene; // NULL until one has been chosen
    int body;           // or -1
    Vec3 last_position;
} FollowedSubject;

typedef enum {
    FILE_USE_REPLAY,
    FILE_USE_MUSIC,
    FILE_USE_PICTURE,
    FILE_USE_MODEL,
    FILE_USE_SETTING,
    FILE_USE_COUNT
} FileUse;

// What a file is being chosen for.
typedef struct {
    FileUse use;
    const char *entity; // for FILE_USE_MODEL; its replay owns the text
    // For FILE_USE_SETTING.
    const Setting *setting;
    size_t clip_index;   // or WHOLE_FILM_INDEX
    const Setting *list; // NULL unless the setting is an item's
    size_t list_index;
} FileRequest;

// The bin has each replay that the film has used, or that the user has added.
typedef struct {
    Replay *replay;
    double mark_in, mark_out; // world times, or NAN
    int64_t frame;            // where the source viewer last was
} BinEntry;

typedef ARRAY(BinEntry) Bin;

// While it is open, the editor's playhead and picture are the source's, and not the film's.
typedef struct {
    ShotSnapshot *snapshot; // NULL while it is closed
    size_t bin_index;
    Playhead film_playhead;
} SourceViewer;

typedef struct {
    const OnsetFrames *onsets; // NULL if there is no music
    BeatGrid grid;             // empty if there are no beats
    BeatTaps taps;             // that have not been applied yet
} MusicView;

struct Editor {
    ImportOptions import_options;
    Report report;      // its warnings become notices
    Document *document; // or NULL

    Playhead playhead;
    bool loops_clip; // a looping playhead stays in its clip, and does not play the whole film
    TimelineHandles handles; // the items that can be dragged on the timeline
    TimelineEvents events;
    unsigned handles_revision; // of the snapshot from which those two were built
    Selection selection;
    bool
        should_focus_title_field; // the inspector is to put the cursor in the selected title's text

    unsigned document_revision; // when the bin and the music were last brought up to date
    Bin bin;
    SourceViewer source_viewer;
    unsigned view_serial; // changes with the document, and as the source viewer opens and closes
    MusicView music;

    Preview preview;
    AudioPlayer audio_player;
    ExportQueue export_queue;
    Autosave autosave;
    AbandonedAutosave abandoned_autosave; // which DIALOG_RECOVER_AUTOSAVE offers
    FileWatcher file_watcher;

    AbComparison comparison;       // active in review mode
    int pending_finding_direction; // 1 or -1 while a jump to a finding waits for the review

    bool uses_free_camera;
    FreeCamera free_camera;
    FollowedSubject followed_subject;
    bool display_options[DISPLAY_OPTION_COUNT];
    NdcPoint mouse_in_picture; // the picture's centre while the mouse is elsewhere
    double pending_zoom_steps; // for the timeline panel; -INFINITY shows the whole film
    double ui_scale;           // of text and controls; 0 until the window has chosen one

    Keymap keymap;
    Notice notice;
    NameMap shown_warnings;
    Dialog dialog;
    Dialog next_dialog; // opens when the current dialog is dismissed
    CloseRequest close_request;
    FileRequest file_request;
    char *path_to_add;     // the latest replay, in case the user must allow what it names
    PathSet refused_paths; // which DIALOG_ALLOW_PATHS asks about
    RetryCallback retry;
    bool has_quit;
};

// ---- Notices, the playhead, cameras and the selection (editor.c)

// `device` is as for gl_context_create. The editor must not be moved afterwards, and needs
// `autosave.folder` set before it opens anything.
void editor_init(Editor *editor, ImportOptions import_options, const char *device);
void editor_free(Editor *editor);
// Advances playback, and brings the playhead, the handles and the review up to date with the
// document.
void editor_update(Editor *editor, double elapsed_seconds);
// The same by the audio device's clock, if there is sound, which this also plays. Returns whether
// there is a new notice.
bool editor_play(Editor *editor, double elapsed_seconds);

void editor_notify(Editor *editor, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3);
void editor_clear_notice(Editor *editor);
bool editor_has_notice(const Editor *editor, NoticeKind kind);
// Call it with the result of any operation that uses the editor's report. It shows a failure, or
// else clears the last notice unless that is a warning; updates the editor; and returns the result.
bool editor_report_result(Editor *editor, bool has_succeeded);
// The same, for an operation that can be tried again if the user allows the paths that it needs.
bool editor_report_result_with_retry(Editor *editor, bool has_succeeded, RetryCallback retry);

// From here to the end of this section, a document must be open.

// As editor_report_result, and says so if the edit has cut off any bullet time or the like.
bool editor_report_trim(Editor *editor, bool has_succeeded);

static inline bool editor_is_showing_source(const Editor *editor) {
    return editor->source_viewer.snapshot != NULL;
}

// What the playhead moves through: the source viewer's snapshot, or else the document's.
static inline const ShotSnapshot *editor_playhead_snapshot(const Editor *editor) {
    return editor_is_showing_source(editor) ? editor->source_viewer.snapshot
                                            : editor->document->snapshot;
}

static inline const Timeline *editor_timeline(const Editor *editor) {
    return &editor_playhead_snapshot(editor)->prepared_shot.timeline;
}

// The clip under the playhead.
static inline const Clip *editor_clip(const Editor *editor) {
    return timeline_clip_at_frame(editor_timeline(editor), editor->playhead.frame);
}

// The playhead's film time since the start of its clip.
static inline double editor_clip_seconds(const Editor *editor) {
    return playhead_clip_seconds(&editor->playhead, editor_timeline(editor));
}

static inline double editor_film_time(const Editor *editor) {
    return playhead_film_time(&editor->playhead, editor_timeline(editor));
}

static inline double editor_world_time(const Editor *editor) {
    return clip_world_time(editor_clip(editor), editor_clip_seconds(editor));
}

// Moves the playhead, without pausing it.
static inline void editor_go_to_frame(Editor *editor, int64_t frame) {
    playhead_seek(&editor->playhead, editor_timeline(editor), frame);
}

// Pauses at the frame nearest to a film time.
void editor_seek(Editor *editor, double film_time);
// Moves the playhead to the clip's nearer end, if it is outside the clip.
void editor_keep_playhead_in_clip(Editor *editor, size_t clip_index);

// The playhead's snapshot, or side A's while that is visible.
const ShotSnapshot *editor_visible_snapshot(const Editor *editor);
// The camera of the visible snapshot, at the playhead.
CameraState editor_shot_camera(const Editor *editor);
// The view of the free camera if that is in use, or else of the shot's camera.
View editor_view(const Editor *editor);
PreviewKey editor_preview_key(const Editor *editor);
// Changes to the free camera, which starts where the shot's camera is.
void editor_use_free_camera(Editor *editor);

// LEVEL_BODY unless a body of the current clip's replay is selected.
int editor_selected_body(const Editor *editor);
// NULL unless a handle is selected, and still exists.
const TimelineHandle *editor_selected_handle(const Editor *editor);
void editor_select_handle(Editor *editor, TimelineHandleId id);
// Pauses where the selected handle is, or for a title where that has come in.
void editor_show_selected_handle(Editor *editor);

// With each movement, a drag is undone and applied again from its start, so that dragging too far
// and back loses nothing. This undoes it, and returns whether there was anything to undo.
bool editor_rewind_drag(Editor *editor);
// As editor_report_trim. If the new position was refused, the last one that was accepted stays.
void editor_report_drag(Editor *editor, bool has_succeeded, bool was_rewound);

// ---- The bin and the source viewer (source_viewer.c)

typedef enum { MARK_IN, MARK_OUT } SourceMark;

// Adds the replays of the film's clips.
void editor_update_bin(Editor *editor);
// Adds a replay to the bin, and opens it in the source viewer.
void editor_add_replay(Editor *editor, const char *path);
void editor_open_source(Editor *editor, size_t bin_index);
// Does nothing unless the source viewer is open. The rest of this section needs it open.
void editor_close_source(Editor *editor);

static inline BinEntry *editor_source_entry(const Editor *editor) {
    return &editor->bin.items[editor->source_viewer.bin_index];
}

void editor_mark_source(Editor *editor, SourceMark mark, double world_time);
// What would be added. A mark that is missing follows from the other, or from the playhead.
TimeRange editor_marked_range(const Editor *editor);
// Adds that after the film's current clip, and goes back to the film.
void editor_add_marked_clip(Editor *editor);

// ---- Music (music.c)

// Follows a change to the document.
void editor_update_music(Editor *editor);
void editor_set_music(Editor *editor, const char *path);
// NULL if there are no beats.
const BeatGrid *editor_beats(const Editor *editor);
// NULL also if snapping is off.
const BeatGrid *editor_snapping_beats(const Editor *editor);
// As editor_beats, and shows an error if there are none.
const BeatGrid *editor_require_beats(Editor *editor);
void editor_tap_beat(Editor *editor);
// Applies the taps, if the user has stopped tapping.
void editor_finish_tapping(Editor *editor);

// ---- Files that go into the document (added_files.c)

// Opens DIALOG_CHOOSE_FILE.
void editor_ask_for_file(Editor *editor, FileRequest request);
void editor_use_file(Editor *editor, FileRequest request, const char *path);
// The extensions to offer, ending with NULL; or NULL for any.
const char *const *file_request_extensions(FileRequest request);
bool has_any_extension(const char *path, const char *const *extensions);
bool is_camera_file(const char *path);
// A shot is opened. Anything else goes into the open document, if there is one, by its kind.
void editor_drop_file(Editor *editor, const char *path);

// ---- Opening, saving and closing (files.c)

// Replaces the document, and offers any autosave that was abandoned for it. With NULL, it offers
// the newest autosave of any document.
void editor_adopt_document(Editor *editor, Document *document);
// These two ask first if work would be lost. Opening a camera file adds it to the document.
void editor_request_quit(Editor *editor);
void editor_request_open(Editor *editor, const char *path, bool is_example);
// Carries out the close request, if there is one, without asking about unsaved changes.
void editor_confirm_close(Editor *editor);
// Closes the dialog, and drops the close request.
void editor_dismiss_dialog(Editor *editor);
// With NULL it saves to the document's file, or asks for a name if there is none. After saving, it
// carries out the close request.
void editor_save(Editor *editor, const char *path);
void editor_reload(Editor *editor);
// The two answers to DIALOG_RECOVER_AUTOSAVE that remove the abandoned file.
void editor_recover_autosave(Editor *editor);
void editor_discard_autosave(Editor *editor);
// Follows the export. Unless the user is dragging, it also autosaves, and reloads the files that
// have changed. Returns whether the window has anything new to show.
bool editor_poll_files(Editor *editor, bool is_dragging);

// ---- Paths outside the allowed folders (permission.c)

// If paths have been refused since the last look, opens DIALOG_ALLOW_PATHS and returns true.
bool editor_ask_about_refused_paths(Editor *editor, RetryCallback retry);
// Forgets the paths that were refused during an operation which has succeeded anyway.
void editor_ignore_refused_paths(void);
// Allows the paths of the dialog, for good unless Retake is confined, and runs the retry callback.
void editor_allow_refused_paths(Editor *editor);

// ---- Review mode (review_mode.c), which measures the camera at each tick and lists its faults as
// findings. Any of these functions but the last three starts the mode if need be.

void editor_start_review(Editor *editor);
void editor_keep_as_a(Editor *editor);
void editor_show_side(Editor *editor, AbSide side);
// Goes to the next finding (1) or the previous (-1), as soon as the review is ready.
void editor_seek_finding(Editor *editor, int direction);
void editor_seek_tick(Editor *editor, const Tick *tick);
// Measures for about `budget_seconds` if a review is out of date. Returns whether the window has
// anything new to show.
bool editor_advance_review(Editor *editor, double budget_seconds);
void editor_stop_review(Editor *editor);
