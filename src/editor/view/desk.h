// The whole window: where each part goes, and what they remember between frames.
#pragma once

#include "editor/view/timeline.h"

// All zeroes is a fresh one.
typedef struct {
    double inspector_width, timeline_height;
    unsigned opened; // the document that the timeline is zoomed for
    Viewport viewport;
    TimelineView timeline;
    Inspector inspector;
    Dialogs dialogs;
} Desk;

void desk_draw(Desk *desk, Editor *editor, Rect window, double pixels_to_a_point);
void desk_free(Desk *desk);
