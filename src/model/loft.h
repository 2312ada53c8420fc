// A closed solid that is skinned over a row of cross-sections.
#pragma once

#include "model/model.h"

enum { LOFT_MAX_SECTIONS = 6 };

typedef struct {
    enum { LOFT_X, LOFT_Y, LOFT_Z } axis;                   // along which the sections rise
    enum { LOFT_ROUND, LOFT_SQUARE, LOFT_DIAMOND } profile; // a foil is a diamond
    // Its middle, and half its size: along z and y, x and z, or x and y. One of no size ends them.
    struct LoftSection {
        double x, y, z, half_width, half_height;
    } sections[LOFT_MAX_SECTIONS];
} Loft;

void loft_add_triangles(Primitive *primitive, const Loft *loft, bool mirrors_x);
