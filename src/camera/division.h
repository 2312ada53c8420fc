// How a picture is shared out among several views.
#pragma once

#include "camera/compose.h"

enum { MOST_CELLS = 4 };

// Places are in half heights of the picture, from its middle, with +y up. A place belongs to the
// cell for which its squared distance from the site, plus the handicap, is least.
typedef struct {
    Spot site;
    double handicap;
    int view;
} Cell;

typedef struct {
    double aspect;
    int count; // 1 for a picture that is not divided
    Cell cells[MOST_CELLS];
    double borders[MOST_CELLS][MOST_CELLS]; // how strongly each is drawn, from 0 to 1
    double border_width;                    // at full strength
    Vec3 border_color;
} Division;

typedef struct {
    int count;
    Spot corners[4 + MOST_CELLS];
} CellShape;

// How far a place is inside a cell; negative outside it.
double division_inset(const Division *division, int cell, Spot place);
CellShape division_shape(const Division *division, int cell);
// Its area, and in `middle` its centroid.
double cell_area(const CellShape *shape, Spot *middle);
// The view that is seen at a spot of the screen, which runs from -1 to 1 both ways.
int division_view_at(const Division *division, Spot spot);
// Of a view's cells, on the screen. Empty if it has none.
Box division_bounds(const Division *division, int view);
// Two are parted across the longer side. Of three, the last has the whole of the lower half.
Division division_grid(int count, double aspect);
