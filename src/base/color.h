// Colours: sRGB text in files, linear light everywhere else.
#pragma once

#include <stdbool.h>

#include "base/vector.h"

double rt_linear_from_srgb(double value);
// Reads "#rrggbb". Leaves `linear` alone if `text` is NULL or anything else.
bool rt_color_parse(const char *text, Vec3 *linear);
void rt_color_format(Vec3 linear, char text[8]);
