// What frame.cpp needs of events.cpp.
#pragma once

void events_start(); // once ImGui has a context
// Before each frame. The argument converts the window's units to ImGui's.
void events_place_mouse(double points_per_unit);
