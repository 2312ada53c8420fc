// The editor's window, and the loop that runs it.
#pragma once

#include "editor/editor.h"

typedef struct EditorWindow EditorWindow;

// Also gives the editor its autosave folder, audio output and keys, and a UI scale if it has none.
// Fails if there is no display. The editor must outlive the window.
EditorWindow *window_create(Editor *editor, Report *report);
// Returns when the user quits.
void window_run(EditorWindow *window);
void window_destroy(EditorWindow *window);
