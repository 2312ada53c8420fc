// The parts of the window, other than the timeline. The interface is in immediate mode: each part
// is drawn anew in each frame, and acts on the editor as the user works it. Lengths are in points.
// A struct here is what a part remembers between frames, and starts as all zeroes.
#pragma once

#include "camera/lens.h"
#include "editor/actions.h"
#include "editor/panels/rect.h"
#include "measure/input_controls.h"
#include "overlay/overlay.h"
#include "render/window_gl.h"

enum { TOOLBAR_HEIGHT = 33 };

// ---- Menus and toolbars (toolbars.c)

// Returns the bar's height.
double menu_bar_draw(Editor *editor);
// The buttons above the picture.
void view_toolbar_draw(Editor *editor, UiRect rect);
// The playback controls, the clock and the editing tools, above the timeline.
void transport_bar_draw(Editor *editor, UiRect rect);
// Shows the action's name and key over the last control.
void action_tooltip_draw(const Editor *editor, ActionId id);
// A button that runs an action. With NULL for `label`, it has the action's own.
void action_button_draw(Editor *editor, ActionId id, const char *label);

// ---- Notices (status_bar.c)

void status_bar_draw(Editor *editor, UiRect rect);
// Shows the notice across the top of `rect`, if it is a warning or an error.
void notice_banner_draw(Editor *editor, UiRect rect);

// ---- The bin, and the list of a source's events (bin_panel.c)

// The textures of the preview's thumbnails, slot by slot.
typedef struct {
    WindowTexture textures[MAX_THUMBNAILS];
    unsigned serials[MAX_THUMBNAILS];
} ThumbnailTextures;

// Draws a thumbnail, or nothing for NULL, as high as `rect` and at its left. Returns its width.
double thumbnail_draw(ThumbnailTextures *textures, const Editor *editor, const Thumbnail *thumbnail,
                      UiRect rect);
// Draws a replay's name without its extension. Names of one game's files tend to start alike, so
// one that is too long loses its start.
void replay_name_draw(const Replay *replay, UiPoint top_left, double width, UiColor color);
void bin_panel_draw(ThumbnailTextures *textures, Editor *editor, UiRect rect);
// It takes the inspector's place while the source viewer is open.
void source_panel_draw(Editor *editor, UiRect rect);

// ---- The picture (viewport.c, guides.c, key_gizmo.c and title_gizmo.c)

typedef enum {
    GIZMO_NONE,
    GIZMO_MOVE, // across the view
    GIZMO_MOVE_X,
    GIZMO_MOVE_Y,
    GIZMO_MOVE_Z,
    GIZMO_AIM,
    GIZMO_ROLL,
    GIZMO_RESIZE,
    GIZMO_PART_COUNT
} GizmoPart;

// A camera key or a title that is being dragged in the picture, as it was when that began.
typedef struct {
    GizmoPart part;
    TimelineHandleId id;
    View key_view; // in the world
    UiRect title_rect;
    double title_size;
} GizmoDrag;

typedef struct {
    WindowTexture inset_texture;
    unsigned inset_serial;
    GizmoDrag drag;
    OverlayRenderer *title_measurer; // or NULL

    WindowTexture texture;
    unsigned image_serial; // of the preview's image that the texture holds
    ImageSize image_size;  // in pixels, as the image is shown

    // A cache of one take's input controls.
    InputControls input_controls;
    const Take *input_controls_take;
    unsigned input_controls_document_id;
} Viewport;

// The instant that the viewport's image shows, which may lag behind the playhead.
typedef struct {
    UiRect image_rect;
    UiRect picture_rect; // without letterbox bars
    const PreparedShot *shot;
    const Clip *clip;
    double clip_seconds;
    SampleTime sample_time;
    Lens lens;
} VisibleFrame;

void viewport_draw(Viewport *viewport, Editor *editor, UiRect rect, double pixels_per_point);
// The result is borrowed until the next call.
const InputControls *viewport_input_controls(Viewport *viewport, const Editor *editor, Take *take);
void viewport_free(Viewport *viewport);
void guides_draw(Viewport *viewport, const Editor *editor, const VisibleFrame *frame);
// These two draw handles, and act on the mouse. They return whether they have taken it.
bool key_gizmo_draw(Viewport *viewport, Editor *editor, const VisibleFrame *frame, UiMouse mouse);
bool title_gizmo_draw(Viewport *viewport, Editor *editor, const VisibleFrame *frame, UiMouse mouse);

// ---- Settings (inspector.c, setting_controls.c and setting_choosers.c)

typedef struct {
    bool edits_whole_film; // and not the clip under the playhead
    char search_text[64];
    TimelineHandleId last_selected_id;
} Inspector;

void inspector_draw(Inspector *inspector, Editor *editor, UiRect rect);

// Whose settings a control edits.
typedef struct {
    Editor *editor;
    const Clip *clip;          // NULL for the film's own settings
    const json_t *merged_json; // the values in force there
} SettingsTarget;

// A label and a control for one setting, or for each item if the setting is a list.
void setting_control_draw(SettingsTarget target, const Setting *setting, const char *label);
// The controls of one item of a list. Returns the item's index, which an edit may have changed.
size_t list_item_controls_draw(SettingsTarget target, const Setting *list, size_t list_index);
// Shows a setting's key and help over the last control. `list` is NULL unless it is an item's.
void setting_tooltip_draw(const Setting *list, const Setting *setting);
void model_control_draw(Editor *editor);
// The small button at the end of a row that removes the setting. Returns whether it was pressed.
bool reset_button_draw(const char *tooltip);

// ---- Review mode (review_panel.c and review_tables.c)

typedef enum {
    REVIEW_TAB_TUNE,
    REVIEW_TAB_TICK,
    REVIEW_TAB_FINDINGS,
    REVIEW_TAB_SETTINGS,
    REVIEW_TAB_COUNT
} ReviewTab;

typedef struct {
    ReviewTab tab;
    unsigned toggled_plots;  // bit n is set if the user has flipped plot n from its default
    size_t tuned_clip_index; // of the clip that the sliders change
} ReviewPanel;

// Bit n is set if entry n of plot_table is shown under the timeline.
unsigned review_panel_visible_plots(const ReviewPanel *panel);
// Cuts what it uses from `rect`. Whatever remains is for the inspector.
void review_panel_draw(ReviewPanel *panel, Viewport *viewport, Editor *editor, UiRect *rect);
// These two need the visible side to have a review.
void tick_table_draw(Viewport *viewport, const Editor *editor);
void summary_table_draw(const Editor *editor);
// The tick under the playhead, or NULL if that side has no review.
const Tick *tick_at_playhead(const Editor *editor, AbSide side);

typedef struct {
    char text[32];
} MeasurementText;

// A measurement to about three digits, or "none" for NAN.
MeasurementText measurement_text(double value);

// ---- Choosing a file (file_browser.c)

typedef struct {
    char *name; // a folder's ends in a slash
    bool is_folder;
} FileBrowserEntry;

typedef struct {
    char *folder;
    ARRAY(FileBrowserEntry) entries;
    char typed_name[1024]; // a file's name, or a path
    bool should_focus_name;
    bool is_name_focused;
} FileBrowser;

// Lists the folder of `path`, and suggests its name.
void file_browser_start(FileBrowser *browser, const char *path);
// Lists folders, and the files with one of the extensions, such as ".mp4". That list ends with
// NULL; with no list, all files are shown. Returns whether a file was double-clicked.
bool file_browser_draw(FileBrowser *browser, const char *const *extensions, double list_height);
// The path that the typed name stands for, for free().
char *file_browser_path(const FileBrowser *browser);
// If the typed name is a folder's, lists that folder and returns true.
bool file_browser_enter_typed_folder(FileBrowser *browser);
void file_browser_free(FileBrowser *browser);

// ---- Dialogs (dialogs.c, export_dialog.c and shortcut_list.c), and the empty window (welcome.c)

typedef struct {
    Dialog last_dialog; // of the previous frame
    FileBrowser file_browser;
    bool was_enter_pressed, was_escape_pressed; // since the previous frame
    char *path_to_replace; // an existing file that the user has been warned about; or NULL
    char *chosen_paths[FILE_USE_COUNT]; // the latest for each use, or NULL
    ExportChoices export_choices;
    bool is_rebinding; // the next key that is pressed is for `rebound_action`
    ActionId rebound_action;
} DialogState;

// Draws the editor's dialog, if it has one open.
void dialog_draw(DialogState *state, Editor *editor);
void dialog_state_free(DialogState *state);
void shortcut_list_draw(DialogState *state, const Editor *editor);
void welcome_draw(Editor *editor, UiRect rect);
