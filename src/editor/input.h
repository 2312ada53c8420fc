// Keys, the gamepad and dropped files. Keys are read from events, so none is missed however slowly
// the window draws.
#pragma once

#include <SDL.h>

#include "editor/panels/workspace.h"

// Returns false if the window must be drawn before the next event.
bool input_event(Editor *editor, Workspace *desk, const SDL_Event *event);
// Flies the free camera by what is held down, and says whether anything is.
bool input_fly(Editor *editor, const Workspace *desk, double seconds);
