// Rectangles, for laying out panels. Y grows downwards.
#pragma once

#include "editor/ui/ui.h"

static inline double rect_right(UiRect rect) {
    return rect.x + rect.width;
}

static inline double rect_bottom(UiRect rect) {
    return rect.y + rect.height;
}

static inline UiPoint rect_centre(UiRect rect) {
    return (UiPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool rect_contains(UiRect rect, UiPoint point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

// These four remove a strip from one side of `rect`, and return the strip.

static inline UiRect rect_cut_top(UiRect *rect, double height) {
    const UiRect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

static inline UiRect rect_cut_bottom(UiRect *rect, double height) {
    rect->height -= height;
    return (UiRect){rect->x, rect_bottom(*rect), rect->width, height};
}

static inline UiRect rect_cut_left(UiRect *rect, double width) {
    const UiRect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return strip;
}

static inline UiRect rect_cut_right(UiRect *rect, double width) {
    rect->width -= width;
    return (UiRect){rect_right(*rect), rect->y, width, rect->height};
}
