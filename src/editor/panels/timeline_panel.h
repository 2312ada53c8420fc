// The timeline panel: lanes of clips, events, camera keys and curves, along film time.
#pragma once

#include "editor/panels/panels.h"

// Floats lose precision far outside the window, so shapes end this many points beyond their lane.
enum { LANE_OVERDRAW = 20 };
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
    DRAG_CLIP_START,
    DRAG_CLIP_END,
    DRAG_CLIP,
    DRAG_HANDLE
} TimelineDragKind;

// What the mouse is dragging, or would drag if it were pressed.
typedef struct {
    TimelineDragKind kind;
    size_t clip_index;
    TimelineHandleId handle_id; // for DRAG_HANDLE
} TimelineDrag;

// Whether dragging it changes the shot.
static inline bool timeline_drag_is_edit(TimelineDrag drag) {
    return drag.kind != DRAG_NONE && drag.kind != DRAG_PLAYHEAD && drag.kind != DRAG_SCROLL;
}

// Starts as all zeroes.
typedef struct {
    // The zoom and the scrolling that the user has chosen.
    double zoomed_seconds; // of film time in view; 0 keeps the whole film in view
    double scroll_film_time;
    // The mapping between film time and the screen that results.
    double left_film_time; // at the left edge of the lanes
    double points_per_second;

    double lane_titles_x;
    UiRect all_lanes, ruler_lane, clip_lane, event_lane, camera_lane, curve_lane, plot_lanes;

    TimelineDrag drag;
    int64_t last_playhead_frame;
    TimelineCurves curves;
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
// Where a handle is drawn, and can be clicked.
UiRect timeline_panel_handle_rect(const TimelinePanel *panel, const TimelineHandle *handle);
// Draws a line across all the lanes.
void timeline_panel_draw_divider(const TimelinePanel *panel, double y);
void timeline_panel_free(TimelinePanel *panel);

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
