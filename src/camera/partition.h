// How a picture is shared out among several views.
#pragma once

#include "camera/composition.h"

enum { MAX_SPLIT_VIEWS = 4 };

// Places are in half heights of the picture, from its middle, with +y up. A place belongs to the
// cell for which its squared distance from the site, plus the handicap, is least.
typedef struct {
    NdcPoint site;
    double distance_bias;
    int view_index;
} PartitionCell;

typedef struct {
    double aspect;
    int cell_count; // 1 for a picture that is not divided
    PartitionCell cells[MAX_SPLIT_VIEWS];
    double border_strengths[MAX_SPLIT_VIEWS]
                           [MAX_SPLIT_VIEWS]; // how strongly each is drawn, from 0 to 1
    double border_width;                      // at full strength
    Vec3 border_color;
} ScreenPartition;

typedef struct {
    int corner_count;
    NdcPoint corners[4 + MAX_SPLIT_VIEWS];
} CellPolygon;

// How far a place is inside a cell; negative outside it.
double partition_cell_inset(const ScreenPartition *division, int cell, NdcPoint place);
CellPolygon partition_cell_polygon(const ScreenPartition *division, int cell);
// Its area, and in `middle` its centroid.
double cell_polygon_area(const CellPolygon *shape, NdcPoint *middle);
// The view that is seen at a spot of the screen, which runs from -1 to 1 both ways.
int partition_view_at(const ScreenPartition *division, NdcPoint spot);
// Of a view's cells, on the screen. Empty if it has none.
Box partition_view_bounds(const ScreenPartition *division, int view);
// Two are parted across the longer side. Of three, the last has the whole of the lower half.
ScreenPartition partition_grid(int count, double aspect);
