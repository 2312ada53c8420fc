// Colours, which are sRGB text in files and linear light everywhere else.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vector.h"

enum { COLOR_TEXT_SIZE = sizeof "#rrggbb" };

double rt_linear_from_srgb(double value);
double rt_srgb_from_linear(double value); // clamped to between 0 and 1
static inline double color_luminance(Vec3 linear) {
    return vec_dot(linear, (Vec3){0.2126, 0.7152, 0.0722});
}

// Reads "#rrggbb". If `text` is NULL or anything else, returns false and leaves `linear` alone.
bool rt_color_parse(const char *text, Vec3 *linear);
void rt_color_format(Vec3 linear, char text[COLOR_TEXT_SIZE]);
// One of a few bright colours that are easy to tell apart. Higher indices repeat them.
Vec3 rt_color_from_palette(size_t index);
