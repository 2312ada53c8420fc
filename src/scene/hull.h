// Triangles in a tree of boxes, and how far a sphere can move before it touches one.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef struct {
    float corners[3][3]; // anticlockwise from the front
    bool two_sided;
} Facet;

typedef struct {
    float low[3], high[3];
    unsigned first, count; // of a leaf's facets. With no count, the two branches are at `first`
} HullNode;

// Start with all zeroes, push the facets, and build it.
typedef struct {
    ARRAY(Facet) facets;
    ARRAY(HullNode) nodes;
} Hull;

void hull_build(Hull *hull);
void hull_free(Hull *hull);

// A sphere that moves in a straight line. Against a triangle that it starts close to, it shrinks to
// half of that distance, so that it can leave a floor or a corner.
typedef struct {
    Vec3 from, to;
    double radius;
    double skin; // this near to `from`, it may come out through the back of a surface
} Glide;

typedef enum { FACE_NONE, FACE_FRONT, FACE_BACK, FACE_SECOND } Face; // the last, of a two-sided one

typedef struct {
    double share; // of a glide's way that is free
    Face face;    // that ends it
} Touch;

// Shortens `touch` to what is free of a hull which `world` places.
void hull_cast(const Hull *hull, const Affine *world, const Glide *glide, Touch *touch);
