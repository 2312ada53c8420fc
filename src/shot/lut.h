// Colour look-up tables, from .cube files.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

// One of the file's tables. It maps the colours from `domain_min` to `domain_max`.
typedef struct {
    size_t size; // entries along each side; 0 if the file has no such table
    Vec3 domain_min, domain_max;
    const float *colors; // red, green and blue of each entry. In a cube, red changes fastest
} LutTable;

// All zeroes changes nothing.
typedef struct {
    LutTable curves, cube; // the 1D and 3D tables, which apply in that order
    ARRAY(float) values;   // which both tables point into
} Lut;

// Fills `lut` from a file. A failure gives the path and the line.
bool lut_init_from_file(const char *path, Lut *lut, Report *report);
void lut_free(Lut *lut);
