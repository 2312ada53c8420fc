// The parts of the window. Each is drawn anew in each frame, and acts on the editor as it is used.
#pragma once

#include "camera/lens.h"
#include "editor/actions.h"
#include "editor/ui/ui.h"
#include "measure/input_controls.h"

static inline double right_of(UiRect place) {
    return place.x + place.width;
}

static inline double bottom_of(UiRect place) {
    return place.y + place.height;
}

static inline bool is_within(UiRect place, UiPoint point) {
    return point.x >= place.x && point.x < right_of(place) && point.y >= place.y &&
           point.y < bottom_of(place);
}

// These cut a strip off a side of `rest`, and give it.
static inline UiRect cut_top(UiRect *rest, double height) {
    UiRect strip = {rest->x, rest->y, rest->width, height};
    *rest = (UiRect){rest->x, rest->y + height, rest->width, rest->height - height};
    return strip;
}

static inline UiRect cut_bottom(UiRect *rest, double height) {
    rest->height -= height;
    return (UiRect){rest->x, bottom_of(*rest), rest->width, height};
}

static inline UiRect cut_right(UiRect *rest, double width) {
    rest->width -= width;
    return (UiRect){right_of(*rest), rest->y, width, rest->height};
}

// bars.c
double menus_draw(Editor *editor); // gives their height
void view_bar_draw(Editor *editor, UiRect place);
void transport_draw(Editor *editor, UiRect place);
void action_button(Editor *editor, const char *name, const char *label);

// status.c
void status_draw(Editor *editor, UiRect place);
void notice_draw(Editor *editor, UiRect place); // a warning or an error, along the top

// viewport.c
typedef struct {
    unsigned texture, serial; // and the monitor's image that it holds
    ImageSize room;           // in pixels
    const Take *take;         // that these are of,
    unsigned revision;        // in the document that opened with this
    InputControls controls;
} Viewport;

// The picture that is being shown, which may lag the playhead.
typedef struct {
    const Editor *editor;
    UiRect place; // without its bars
    const PreparedShot *shoot;
    const Clip *clip;
    double seconds; // into that
    SampleTime moment;
    Lens lens;
} Shown;

void viewport_draw(Viewport *viewport, Editor *editor, UiRect place, double pixels_to_a_point);
const InputControls *viewport_controls(Viewport *viewport, const Editor *editor, Take *take);
void guides_draw(Viewport *viewport, const Shown *shown); // guides.c

// inspector.c and fields.c
typedef struct {
    bool is_for_film; // and not for the clip under the playhead
    char search[64];
} Inspector;

void inspector_draw(Inspector *inspector, Editor *editor, UiRect place);
// With no clip, it is the film's own setting.
void field_draw(Editor *editor, const Clip *clip, const Setting *field, const json_t *merged,
                const char *label);
// Gives the item's place, which an edit may change.
size_t item_draw(Editor *editor, const Clip *clip, const Setting *list, const json_t *merged,
                 size_t item);

void help_tip(const char *list, const Setting *field); // for the last control
bool reset_button(const char *tip);

// feel.c and numbers.c: the panel of a review.
typedef struct {
    enum { TAB_TUNE, TAB_TICK, TAB_FINDINGS, TAB_SETTINGS, TABS } tab;
    unsigned toggled; // a bit for each plot that has been shown or hidden
    size_t clip;      // that the sliders change
} Feel;

unsigned feel_plots(const Feel *feel); // a bit for each that is under the timeline
// It takes its own part of `rest`, and leaves any that is for the inspector.
void feel_draw(Feel *feel, Viewport *viewport, Editor *editor, UiRect *rest);
void tick_numbers_draw(Viewport *viewport, const Editor *editor);
void figures_draw(const Editor *editor);
// The tick under the playhead, or NULL.
const Tick *present_tick(const Editor *editor, int side);
void write_number(char text[32], double value);

// browser.c, dialogs.c and welcome.c
typedef struct {
    char *folder;
    char name[1024];
    StringList entries;     // folders end in a slash
    bool is_new, has_focus; // the second, of its name
} Browser;

void browser_start(Browser *browser, const char *path); // a file's name, in a folder
// Lists the files with these extensions, as ".mp4|.mov"; or all, with NULL. Says whether one was
// double-clicked.
bool browser_draw(Browser *browser, const char *extensions, double height);
char *browser_path(const Browser *browser); // for free()
bool browser_enter(Browser *browser);       // the folder that has been typed, if it is one
void browser_free(Browser *browser);

typedef struct {
    Dialog shown;
    Browser browser;
    bool confirms, cancels; // Enter or Escape has been pressed
    char *replacing;        // the file that has been asked about
} Dialogs;

void dialogs_draw(Dialogs *dialogs, Editor *editor);
void keys_draw(void); // keys.c
void welcome_draw(Editor *editor, UiRect place);
