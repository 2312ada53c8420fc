// Colours: sRGB text in files, linear light everywhere else.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/vector.h"

double rt_linear_from_srgb(double value);
double rt_srgb_from_linear(double value); // from 0 to 1
// Reads "#rrggbb". Leaves `linear` alone if `text` is NULL or anything else.
bool rt_color_parse(const char *text, Vec3 *linear);
void rt_color_format(Vec3 linear, char text[8]);
// Bright colours that are easy to tell apart, for as long as they last.
Vec3 rt_color_from_palette(size_t number);
