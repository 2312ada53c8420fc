// The keyboard, the gamepad and dropped files. Keys are read from events, so none is missed however
// slowly the window draws.
#pragma once

#include <SDL.h>

#include "editor/panels/workspace.h"

// Returns false if the window must be drawn before the next event is handled.
bool input_handle_event(Editor *editor, Workspace *workspace, const SDL_Event *event);
// Moves the free camera by the keys and sticks that are held. Returns whether any is.
bool input_fly_free_camera(Editor *editor, const Workspace *workspace, double elapsed_seconds);
