// Lofts: closed solids whose surface is stretched over a row of cross-sections.
#pragma once

#include "model/model.h"

enum { LOFT_MAX_SECTIONS = 6 };

typedef enum { LOFT_X, LOFT_Y, LOFT_Z } LoftAxis;
typedef enum { LOFT_ROUND, LOFT_SQUARE, LOFT_DIAMOND } LoftProfile;

typedef struct {
    double x, y, z; // its centre
    // Measured along z and y for LOFT_X, along x and z for LOFT_Y, and along x and y for LOFT_Z.
    double half_width, half_height;
} LoftSection;

typedef struct {
    LoftAxis axis; // the sections are in increasing order along it
    LoftProfile profile;
    LoftSection sections[LOFT_MAX_SECTIONS]; // one with no width ends the list
} Loft;

// Adds the loft's surface, or its mirror image in x. Only a round profile is shaded smoothly.
void loft_add_triangles(Primitive *primitive, const Loft *loft, bool mirrors_x);
