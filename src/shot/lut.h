// Colour look-up tables, from .cube files.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

// One of the file's tables. It maps the colours from `low` to `high`.
typedef struct {
    size_t size; // 0 if the file has none
    Vec3 domain_min, domain_max;
    const float *colors; // red, green and blue of each entry. In a cube, red changes fastest
} LutTable;

// All zeroes changes nothing.
typedef struct {
    LutTable curves, cube; // in the order in which they apply
    ARRAY(float) values;
} Lut;

// Free it even on failure.
bool lut_load(const char *path, Lut *lut, Report *report);
void lut_free(Lut *lut);
