// Drawing over the viewport's picture, in the coordinates of that picture and of its world.
#pragma once

#include "editor/panels/panels.h"

UiPoint ndc_to_screen(const VisibleFrame *frame, double x, double y);
// Returns whether the position is in view.
bool world_to_screen(const VisibleFrame *frame, Vec3 position, UiPoint *point);
void draw_world_line(const VisibleFrame *frame, Vec3 from, Vec3 to, UiColor color,
                     double thickness);
void draw_frustum(const VisibleFrame *frame, CameraState camera);
