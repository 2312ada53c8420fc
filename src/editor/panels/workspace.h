// The whole window: where each panel goes, and what the panels remember between frames.
#pragma once

#include <SDL_scancode.h>

#include "editor/panels/timeline_panel.h"

// Starts as all zeroes.
typedef struct {
    // In points, as the user has dragged them; 0 for the default.
    double inspector_width;
    double timeline_height;
    double plots_timeline_height;

    unsigned view_serial; // the editor's, when the timeline was zoomed
    Viewport viewport;
    TimelinePanel timeline;
    Inspector inspector;
    ReviewPanel review_panel;
    DialogState dialog;

    // An action whose key was pressed in a text field. It runs once the field has been left.
    bool has_deferred_action;
    ActionId deferred_action;
    // For each key: whether it went down with no Ctrl, Alt or GUI key, outside any field or dialog.
    // The S of Ctrl+S may outlast the Ctrl, and must not fly the camera.
    bool is_flying_key[SDL_NUM_SCANCODES];
} Workspace;

void workspace_draw(Workspace *workspace, Editor *editor, UiRect rect, double pixels_per_point);
void workspace_free(Workspace *workspace);
