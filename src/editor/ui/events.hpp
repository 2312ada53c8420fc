// The part of events.cpp that frame.cpp calls.
#pragma once

// Call it once ImGui has a context.
void ui_events_init();
// Tells ImGui where the mouse is. Call it before each frame.
void ui_events_update_mouse(double points_per_window_unit);
