#include "camera/partition.h"

// On the cell's own side of its border with another. Of two at one site, the first has it all.
static double side_of(const ScreenPartition *division, int cell, int other, NdcPoint place) {
    const PartitionCell *own = &division->cells[cell], *its = &division->cells[other];
    NdcPoint way = {its->site.x - own->site.x, its->site.y - own->site.y};
    double length = hypot(way.x, way.y);
    if (length < 1e-6)
        return cell <= other ? 1e6 : -1e6;
    return length / 2 + ((its->distance_bias - own->distance_bias) / 2 -
                         way.x * (place.x - own->site.x) - way.y * (place.y - own->site.y)) /
                            length;
}

double partition_cell_inset(const ScreenPartition *division, int cell, NdcPoint place) {
    double inset = fmin(division->aspect - fabs(place.x), 1 - fabs(place.y));
    for (int other = 0; other < division->cell_count; other++)
        inset = fmin(inset, side_of(division, cell, other, place));
    return inset;
}

CellPolygon partition_cell_polygon(const ScreenPartition *division, int cell) {
    const double x = division->aspect;
    CellPolygon shape = {4, {{-x, -1}, {x, -1}, {x, 1}, {-x, 1}}};
    for (int other = 0; other < division->cell_count; other++) {
        CellPolygon kept = {0};
        for (int i = 0; i < shape.corner_count && kept.corner_count + 2 <= 4 + MAX_SPLIT_VIEWS;
             i++) {
            NdcPoint a = shape.corners[i], b = shape.corners[(i + 1) % shape.corner_count];
            double from = side_of(division, cell, other, a), to = side_of(division, cell, other, b);
            if (from >= 0)
                kept.corners[kept.corner_count++] = a;
            if ((from >= 0) != (to >= 0))
                kept.corners[kept.corner_count++] = (NdcPoint){
                    a.x + (b.x - a.x) * from / (from - to), a.y + (b.y - a.y) * from / (from - to)};
        }
        shape = kept;
    }
    return shape;
}

double cell_polygon_area(const CellPolygon *shape, NdcPoint *middle) {
    double area = 0;
    NdcPoint sum = {0};
    for (int i = 0; i < shape->corner_count; i++) {
        NdcPoint a = shape->corners[i], b = shape->corners[(i + 1) % shape->corner_count];
        double part = (a.x * b.y - b.x * a.y) / 2;
        area += part;
        sum = (NdcPoint){sum.x + part * (a.x + b.x) / 3, sum.y + part * (a.y + b.y) / 3};
    }
    *middle = area > 0 ? (NdcPoint){sum.x / area, sum.y / area} : sum;
    return area;
}

int partition_view_at(const ScreenPartition *division, NdcPoint spot) {
    NdcPoint place = {clamp(spot.x, -0.999, 0.999) * division->aspect,
                      clamp(spot.y, -0.999, 0.999)};
    int best = 0;
    for (int cell = 1; cell < division->cell_count; cell++)
        best = partition_cell_inset(division, cell, place) >
                       partition_cell_inset(division, best, place)
                   ? cell
                   : best;
    return division->cells[best].view_index;
}

ScreenPartition partition_grid(int count, double aspect) {
    ScreenPartition grid = {aspect, count == 2 ? 2 : 4};
    for (int i = 0; i < grid.cell_count; i++) {
        NdcPoint site = {i % 2 ? aspect / 2 : -aspect / 2, i < 2 ? 0.5 : -0.5};
        grid.cells[i] = (PartitionCell){count > 2     ? site
                                        : aspect >= 1 ? (NdcPoint){site.x, 0}
                                                      : (NdcPoint){0, 0.5 - i},
                                        .view_index = i < count ? i : count - 1};
    }
    for (int i = 0; i < grid.cell_count * grid.cell_count; i++)
        grid.border_strengths[i / grid.cell_count][i % grid.cell_count] =
            grid.cells[i / grid.cell_count].view_index !=
            grid.cells[i % grid.cell_count].view_index;
    return grid;
}

Box partition_view_bounds(const ScreenPartition *division, int view) {
    Box bounds = BOX_EMPTY;
    for (int cell = 0; cell < division->cell_count; cell++) {
        CellPolygon shape = partition_cell_polygon(division, cell);
        for (int i = 0; division->cells[cell].view_index == view && i < shape.corner_count; i++) {
            Vec3 corner = {shape.corners[i].x / division->aspect, shape.corners[i].y, 0};
            bounds = rt_box_union(bounds, (Box){corner, corner});
        }
    }
    return bounds;
}
