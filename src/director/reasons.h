// Why the director did what it did, in words. Each returns memory for free().
#pragma once

#include "director/angles.h"

// `before` is the clip before, or NULL; `tried` counts the cameras that it was chosen from.
char *reason_for_clip(const Brief *brief, const Angle *before, const Angle *angle, size_t tried);
char *reason_for_film(const Course *course, const Highlights *highlights, const Slots *slots,
                      double length);
