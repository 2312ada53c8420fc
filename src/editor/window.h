// The editor's window, and the loop that runs it.
#pragma once

#include "editor/editor.h"

typedef struct Window Window;

// Also gives the editor its recovery folder, and a scale if it has none. Fails if there is no
// display.
Window *window_create(Editor *editor, Report *report);
void window_run(Window *window); // until the editor quits
void window_destroy(Window *window);
