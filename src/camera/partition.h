// How a picture is divided among the views of a split screen. The cells form a power diagram: a
// Voronoi diagram with a bias for each site.
//
// Unless it says otherwise, a point here is measured from the picture's centre in half heights,
// with +y up. So x runs from -aspect to aspect, although the type is NdcPoint.
#pragma once

#include "camera/composition.h"

enum { MAX_SPLIT_VIEWS = 4 };

// A point belongs to the cell for which its squared distance from the site, plus the bias, is
// least.
typedef struct {
    NdcPoint site;
    double distance_bias;
    int view_index;
} PartitionCell;

typedef struct {
    double aspect;
    int cell_count; // 1 for a picture that is not divided
    PartitionCell cells[MAX_SPLIT_VIEWS];
    // How strongly the border between two cells is drawn, from 0 to 1.
    double border_strengths[MAX_SPLIT_VIEWS][MAX_SPLIT_VIEWS];
    double border_width; // at full strength, in half heights
    Vec3 border_color;
} ScreenPartition;

// The picture's four corners, and one more for each border that cuts it.
enum { MAX_CELL_CORNERS = 4 + MAX_SPLIT_VIEWS };

typedef struct {
    int corner_count;
    NdcPoint corners[MAX_CELL_CORNERS]; // anticlockwise
} CellPolygon;

// Two views are divided across the longer side. Of three, the last has the whole lower half.
ScreenPartition partition_grid(int view_count, double aspect);

// The distance from a point to the nearest edge of a cell. It is negative outside the cell.
double partition_cell_inset(const ScreenPartition *partition, int cell, NdcPoint point);
CellPolygon partition_cell_polygon(const ScreenPartition *partition, int cell);
// Also sets `centroid`.
double cell_polygon_area(const CellPolygon *polygon, NdcPoint *centroid);

// These two work in normalised device coordinates, from -1 to 1 both ways.
int partition_view_at(const ScreenPartition *partition, NdcPoint ndc);
// The bounds of a view's cells. They are empty if it has none.
Box partition_view_bounds(const ScreenPartition *partition, int view_index);
