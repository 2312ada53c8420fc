// The whole window: where each part goes, and what they remember between frames.
#pragma once

#include <SDL_scancode.h>

#include "editor/panels/timeline_panel.h"

// All zeroes is a fresh one.
typedef struct {
    double inspector_width, timeline_heights[2]; // the second, in a review
    unsigned opened;                             // the document that the timeline is zoomed for
    Viewport viewport;
    TimelinePanel timeline;
    Inspector inspector;
    Feel feel;
    Dialogs dialogs;
    const Action *pending; // until the field that is being typed in has been left
    // By key: it went down alone, and not as the S of Ctrl+S, which may outlast the Ctrl.
    bool may_fly[SDL_NUM_SCANCODES];
} Workspace;

void desk_draw(Workspace *desk, Editor *editor, UiRect rest, double pixels); // the last, to a point
void desk_free(Workspace *desk);
