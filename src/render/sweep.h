// The world across one frame's shutter, and where on the screen a thing can be during it.
#pragma once

#include "camera/lens.h"
#include "scene/active_set.h"

// The world and the camera at one instant.
typedef struct {
    Lens lens;
    Placement *placements; // by body
    SampleTime moment;
    double place; // from -1 as the shutter opens to 1 as it closes
} Instant;

// What a body does during a frame.
typedef struct {
    bool moves;  // in the world
    bool rests;  // it is likely to be where it is in the frames around, too
    bool held;   // it is seen through the camera as that stands at the frame's centre
    bool unseen; // it only casts its shadow
} Role;

enum { SWEEP_STEPS = 16 };

typedef struct {
    const Scene *scene;
    ImageSize picture, size;           // the second is the part of it that is being drawn
    int steps;                         // SWEEP_STEPS, or 0 if nothing changes
    Instant instants[SWEEP_STEPS + 1]; // at sweep_place; or, with no steps, the centre alone
    const Instant *centre;
    Role *roles;      // by body; the sky goes with the level
    ActiveSet active; // only its bodies have placements and roles in this frame
} Sweep;

// The steps are uneven, so that no rate of spin can pass for standing still. The middle one is 0.
double sweep_place(int step);

static inline const Lens *sweep_lens(const Sweep *sweep, const Instant *instant, bool held) {
    return &(held ? sweep->centre : instant)->lens;
}

// Squares of the picture, counted along each row from the bottom left.
typedef struct {
    int side, columns, rows;
} Tiling;

static inline size_t tile_count(Tiling tiling) {
    return (size_t)tiling.columns * (size_t)tiling.rows;
}

// From (x, y) up to, but without, (right, top).
typedef struct {
    int x, y, right, top;
} Rectangle;

// Empty if they do not meet.
Rectangle rectangle_within(Rectangle a, Rectangle b);
Rectangle rectangle_around(Rectangle a, Rectangle b); // all zeroes is nothing

static inline Rectangle rectangle_in_squares(Rectangle pixels, int side) {
    return (Rectangle){pixels.x / side, pixels.y / side, (pixels.right + side - 1) / side,
                       (pixels.top + side - 1) / side};
}

// Loops with `tile` numbering each tile of a rectangle. `break` leaves only one row.
#define EACH_TILE(tile, tiling, rectangle)                                                         \
    for (int tile##_row = (rectangle).y; tile##_row < (rectangle).top; tile##_row++)               \
        for (int tile = tile##_row * (tiling).columns + (rectangle).x;                             \
             tile < tile##_row * (tiling).columns + (rectangle).right; tile++)

typedef struct {
    Rectangle tiles, pixels;
    Rectangle at_centre; // its pixels then; none, if it is over the picture's edge
    double nearest;      // depth; infinite if it is never in view
} Reach;

// Of a box in the world: one that stands still, or with `moves`, one for each instant.
Reach sweep_reach(const Sweep *sweep, Tiling tiling, bool held, const Box *boxes, bool moves);
