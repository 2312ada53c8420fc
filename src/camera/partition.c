// The geometry of a split screen's cells.
#include "camera/partition.h"

#include <assert.h>

static const double SAME_SITE_TOLERANCE = 1e-6;
static const double FAR_FROM_BORDER = 1e6;
// Points are clamped inside the picture, because outside it several cells can have the same inset.
static const double MAX_PICK_NDC = 0.999;

// The signed distance from the border between two cells, which is positive on the side of `cell`.
// Of two cells with the same site, the first has all the space.
static double border_distance(const ScreenPartition *partition, int cell, int other_cell,
                              NdcPoint point) {
    const PartitionCell *own = &partition->cells[cell];
    const PartitionCell *other = &partition->cells[other_cell];
    const NdcPoint to_other = {other->site.x - own->site.x, other->site.y - own->site.y};
    const double separation = hypot(to_other.x, to_other.y);
    if (separation < SAME_SITE_TOLERANCE)
        return cell <= other_cell ? FAR_FROM_BORDER : -FAR_FROM_BORDER;
    const double scaled_offset = (other->distance_bias - own->distance_bias) / 2 -
                                 to_other.x * (point.x - own->site.x) -
                                 to_other.y * (point.y - own->site.y);
    return separation / 2 + scaled_offset / separation;
}

double partition_cell_inset(const ScreenPartition *partition, int cell, NdcPoint point) {
    double inset = fmin(partition->aspect - fabs(point.x), 1 - fabs(point.y));
    for (int other = 0; other < partition->cell_count; other++)
        inset = fmin(inset, border_distance(partition, cell, other, point));
    return inset;
}

// One step of Sutherland-Hodgman clipping.
static CellPolygon clip_to_border(const CellPolygon *polygon, const ScreenPartition *partition,
                                  int cell, int other_cell) {
    CellPolygon clipped = {0};
    for (int i = 0; i < polygon->corner_count && clipped.corner_count + 2 <= MAX_CELL_CORNERS;
         i++) {
        const NdcPoint a = polygon->corners[i];
        const NdcPoint b = polygon->corners[(i + 1) % polygon->corner_count];
        const double distance_a = border_distance(partition, cell, other_cell, a);
        const double distance_b = border_distance(partition, cell, other_cell, b);
        if (distance_a >= 0)
            clipped.corners[clipped.corner_count++] = a;
        if ((distance_a >= 0) != (distance_b >= 0))
            clipped.corners[clipped.corner_count++] =
                (NdcPoint){a.x + (b.x - a.x) * distance_a / (distance_a - distance_b),
                           a.y + (b.y - a.y) * distance_a / (distance_a - distance_b)};
    }
    return clipped;
}

CellPolygon partition_cell_polygon(const ScreenPartition *partition, int cell) {
    const double right = partition->aspect;
    CellPolygon polygon = {.corner_count = 4,
                           .corners = {{-right, -1}, {right, -1}, {right, 1}, {-right, 1}}};
    for (int other = 0; other < partition->cell_count; other++)
        polygon = clip_to_border(&polygon, partition, cell, other);
    return polygon;
}

double cell_polygon_area(const CellPolygon *polygon, NdcPoint *centroid) {
    double area = 0;
    NdcPoint moment = {0};
    for (int i = 0; i < polygon->corner_count; i++) {
        const NdcPoint a = polygon->corners[i];
        const NdcPoint b = polygon->corners[(i + 1) % polygon->corner_count];
        const double triangle_area = (a.x * b.y - b.x * a.y) / 2;
        area += triangle_area;
        moment.x += triangle_area * (a.x + b.x) / 3;
        moment.y += triangle_area * (a.y + b.y) / 3;
    }
    *centroid = area > 0 ? (NdcPoint){moment.x / area, moment.y / area} : moment;
    return area;
}

int partition_view_at(const ScreenPartition *partition, NdcPoint ndc) {
    const NdcPoint point = {clamp(ndc.x, -MAX_PICK_NDC, MAX_PICK_NDC) * partition->aspect,
                            clamp(ndc.y, -MAX_PICK_NDC, MAX_PICK_NDC)};
    int best = 0;
    for (int cell = 1; cell < partition->cell_count; cell++) {
        if (partition_cell_inset(partition, cell, point) >
            partition_cell_inset(partition, best, point))
            best = cell;
    }
    return partition->cells[best].view_index;
}

Box partition_view_bounds(const ScreenPartition *partition, int view_index) {
    Box bounds = BOX_EMPTY;
    for (int cell = 0; cell < partition->cell_count; cell++) {
        if (partition->cells[cell].view_index != view_index)
            continue;
        const CellPolygon polygon = partition_cell_polygon(partition, cell);
        for (int i = 0; i < polygon.corner_count; i++) {
            const Vec3 corner = {polygon.corners[i].x / partition->aspect, polygon.corners[i].y, 0};
            bounds = rt_box_union(bounds, (Box){corner, corner});
        }
    }
    return bounds;
}

// Cells go from left to right, and then from top to bottom.
static NdcPoint grid_site(int cell, int cell_count, double aspect) {
    const double x = cell % 2 ? aspect / 2 : -aspect / 2;
    if (cell_count > 2)
        return (NdcPoint){x, cell < 2 ? 0.5 : -0.5};
    if (aspect >= 1)
        return (NdcPoint){x, 0};
    return (NdcPoint){0, cell == 0 ? 0.5 : -0.5};
}

ScreenPartition partition_grid(int view_count, double aspect) {
    assert(view_count >= 2 && view_count <= MAX_SPLIT_VIEWS);
    ScreenPartition grid = {.aspect = aspect, .cell_count = view_count == 2 ? 2 : 4};
    for (int i = 0; i < grid.cell_count; i++)
        grid.cells[i] = (PartitionCell){.site = grid_site(i, grid.cell_count, aspect),
                                        .view_index = i < view_count ? i : view_count - 1};
    for (int i = 0; i < grid.cell_count; i++) {
        for (int j = 0; j < grid.cell_count; j++)
            grid.border_strengths[i][j] =
                grid.cells[i].view_index != grid.cells[j].view_index ? 1 : 0;
    }
    return grid;
}
