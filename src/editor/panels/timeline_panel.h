// The timeline: the film's clips, events, keys and curves, along film time.
#pragma once

#include "editor/panels/panels.h"

typedef struct {
    float speed, trauma;
    float camera_speed; // of a path, in metres a film second; or NAN
} Gauges;

// Readings for the stretch in view. A long film's are slow to take, so they come a few at a time.
typedef struct {
    unsigned revision;
    double start, step; // film time of the first, and between two
    size_t wanted;
    ARRAY(Gauges) readings;
} Curves;

typedef enum {
    GRIP_NONE,
    GRIP_PLAYHEAD,
    GRIP_VIEW,
    GRIP_START,
    GRIP_END,
    GRIP_CLIP,
    GRIP_HANDLE
} GripKind;

// What the mouse holds, or would if it were pressed.
typedef struct {
    GripKind kind;
    size_t clip, item;
    HandleKind handle;
} Grip;

typedef ARRAY(UiPoint) Outline; // an x on the timeline, and a value; NAN breaks the line

typedef struct {
    double start, span; // of film time in view. A span of 0 keeps the whole film there
    double from, scale; // as it is drawn: the time at its left, and points to a second
    double names_x;
    UiRect lanes, ruler, clips, events, camera, curves_place, plots_place;
    Grip grip;
    int64_t frame; // where the playhead was last seen
    Curves curves;
    struct Traced {
        unsigned revision; // of the survey
        double from, scale;
        Outline outline;
    } traced[SIDES][CHANNEL_COUNT];
} TimelinePanel;

static inline double x_of(const TimelinePanel *view, double film_time) {
    return view->lanes.x + (film_time - view->from) * view->scale;
}

static inline double time_at(const TimelinePanel *view, double x) {
    return view->from + (x - view->lanes.x) / view->scale;
}

// In a review, it has those of `plots` whose bits are in `chosen`.
void timeline_draw(TimelinePanel *view, Editor *editor, UiRect place, unsigned chosen);
void timeline_view_free(TimelinePanel *view);
UiRect handle_place(const TimelinePanel *view, const TimelineHandle *handle);

// grip.c. Gives what is under the mouse, or is held.
Grip timeline_grip(TimelinePanel *view, Editor *editor, UiMouse pointer);

// plots.c
void plots_draw(TimelinePanel *view, const Editor *editor, unsigned chosen, UiMouse pointer);

// curves.c
void curves_draw(TimelinePanel *view, const Editor *editor);
double speed_height(const TimelinePanel *view, double speed); // a y in their lane
static inline bool curves_are_whole(const Curves *curves) {
    return curves->readings.count >= curves->wanted;
}
