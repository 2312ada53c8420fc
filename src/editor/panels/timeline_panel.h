// The timeline panel: lanes of titles, clips, music, players, events, camera keys and curves, along
// film time. A handle is an item that can be dragged, such as a speed ramp or a camera key.
#pragma once

#include "editor/key_channels.h"
#include "editor/panels/panels.h"

// Floats lose precision far outside the window, so shapes end this many points beyond their lane.
enum { LANE_OVERDRAW = 20 };
enum { THIN_LANE_HEIGHT = 19 };
// The speeds to which a handle can be dragged. A slower one is drawn as if it were the slowest.
#define MIN_HANDLE_SPEED 0.01
#define MAX_HANDLE_SPEED 100

// The values of the curves at one film time.
typedef struct {
    float speed; // world seconds per film second; NAN outside the film
    float trauma;
    float camera_speed; // of a path camera, in metres per film second; otherwise NAN
} TimelineCurveSample;

// The curves over the visible time. A long film is slow to sample, so each frame adds a few.
typedef struct {
    unsigned revision;      // of the document
    double start_film_time; // of the first sample
    double step_seconds;
    size_t target_count;
    ARRAY(TimelineCurveSample) samples;
} TimelineCurves;

// One measurement of a review over the visible time.
typedef struct {
    // What it was built for.
    unsigned review_revision;
    double left_film_time, points_per_second;
    // Each x is on the screen, and each y is the measured value. A y of NAN breaks the line.
    ARRAY(UiPoint) vertices;
} PlotLine;

typedef enum {
    DRAG_NONE,
    DRAG_PLAYHEAD,
    DRAG_SCROLL,
    DRAG_MARKS, // in the source viewer
    // The remaining kinds change the shot.
    DRAG_CLIP_START,
    DRAG_CLIP_END,
    DRAG_CLIP,
    DRAG_ROLL, // the cut at the clip's start
    DRAG_SLIP,
    DRAG_TRANSITION_START,
    DRAG_TRANSITION_END,
    DRAG_MUSIC,
    DRAG_HANDLE,
    DRAG_TITLE_START,
    DRAG_TITLE_END
} TimelineDragKind;

// What the mouse is dragging, or would drag if it were pressed.
typedef struct {
    TimelineDragKind kind;
    size_t clip_index;
    TimelineHandleId handle_id; // for a handle or a title's edge
    double pressed_film_time;
} TimelineDrag;

// Whether dragging it changes the shot.
static inline bool timeline_drag_is_edit(TimelineDrag drag) {
    return drag.kind >= DRAG_CLIP_START;
}

typedef struct {
    KeyChannel channel;
    double min, max; // the values at the plot's bottom and top, which stay while a key is dragged
    bool is_dragging;
    TimelineHandleId dragged_id;
} CurveEditor;

// Starts as all zeroes.
typedef struct {
    // The zoom and the scrolling that the user has chosen.
    double zoomed_seconds; // of film time in view; 0 keeps the whole film in view
    double scroll_film_time;
    // The mapping between film time and the screen that results.
    double left_film_time; // at the left edge of the lanes
    double points_per_second;

    double lane_titles_x;
    UiRect all_lanes;
    UiRect ruler_lane, title_lane, clip_lane, music_lane, player_lane, event_lane;
    UiRect camera_lane, curve_lane;
    UiRect plot_lanes; // of review mode, or of the curve editor

    TimelineDrag drag;
    int64_t last_playhead_frame;
    ThumbnailTextures thumbnail_textures;
    TimelineCurves curves;
    CurveEditor curve_editor;
    PlotLine plot_lines[SIDE_COUNT][CHANNEL_COUNT];
} TimelinePanel;

static inline double timeline_panel_x(const TimelinePanel *panel, double film_time) {
    return panel->all_lanes.x + (film_time - panel->left_film_time) * panel->points_per_second;
}

static inline double timeline_panel_film_time(const TimelinePanel *panel, double x) {
    return panel->left_film_time + (x - panel->all_lanes.x) / panel->points_per_second;
}

// ---- timeline_panel.c

// In review mode it also shows entry n of plot_table for each bit n in `visible_plots`.
void timeline_panel_draw(TimelinePanel *panel, Editor *editor, UiRect rect, unsigned visible_plots);
// Whether it shows the plots of review mode or the curve editor, which need more height.
bool timeline_panel_has_plots(const Editor *editor);
// What it needs for more rows of titles, and for the players.
double timeline_panel_extra_height(const Editor *editor);
// The part of a lane between two film times. Its width is negative if that is out of view.
UiRect timeline_panel_span(const TimelinePanel *panel, UiRect lane, double start, double end);
// Draws a line across all the lanes.
void timeline_panel_draw_divider(const TimelinePanel *panel, double y);
void timeline_panel_free(TimelinePanel *panel);

// ---- timeline_clips.c, timeline_events.c, timeline_music.c, timeline_items.c and curve_editor.c

// In the source viewer, it draws the marks.
void timeline_clips_draw(TimelinePanel *panel, Editor *editor);
// Where the transition into a clip is drawn. Its width is negative if there is none in view.
UiRect timeline_transition_rect(const TimelinePanel *panel, const Clip *clip);
void timeline_events_draw(const TimelinePanel *panel, const Editor *editor, bool shows_tooltip,
                          UiPoint mouse_position);
void timeline_music_draw(const TimelinePanel *panel, const Editor *editor);
void timeline_items_draw(const TimelinePanel *panel, const Editor *editor);
// Where a handle is drawn, and can be clicked.
UiRect timeline_handle_rect(const TimelinePanel *panel, const TimelineHandle *handle);
void curve_editor_draw(TimelinePanel *panel, Editor *editor);

// ---- timeline_players.c

// 0 unless a replay has several players, of whom some come and go.
double timeline_players_height(const Editor *editor);
void timeline_players_draw(const TimelinePanel *panel, const Editor *editor, bool shows_tooltip,
                           UiPoint mouse_position);

// ---- timeline_drags.c

// Makes the edit that the panel's drag stands for, now that the mouse has come so far.
void timeline_drag_apply(const TimelinePanel *panel, Editor *editor, UiMouse mouse);
// The film time of a beat that is close to this one on the screen, unless snapping is off; or NAN.
double timeline_find_beat(const TimelinePanel *panel, const Editor *editor, UiMouse mouse,
                          double film_time);

// ---- timeline_mouse.c

// Scrubs, scrolls or edits as the mouse says. Returns what it is dragging, or else hovering over.
TimelineDrag timeline_panel_handle_mouse(TimelinePanel *panel, Editor *editor, UiMouse mouse);

// ---- timeline_plots.c

void timeline_plots_draw(TimelinePanel *panel, const Editor *editor, unsigned visible_plots,
                         UiMouse mouse);

// ---- timeline_curves.c

void timeline_curves_draw(TimelinePanel *panel, const Document *document);
// The y at which the curve lane shows a speed.
double timeline_curves_speed_y(const TimelinePanel *panel, double speed);

static inline bool timeline_curves_are_complete(const TimelineCurves *curves) {
    return curves->samples.count >= curves->target_count;
}
