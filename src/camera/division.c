#include "camera/division.h"

// On the cell's own side of its border with another. Of two at one site, the first has it all.
static double side_of(const Division *division, int cell, int other, Spot place) {
    const Cell *own = &division->cells[cell], *its = &division->cells[other];
    Spot way = {its->site.x - own->site.x, its->site.y - own->site.y};
    double length = hypot(way.x, way.y);
    if (length < 1e-6)
        return cell <= other ? 1e6 : -1e6;
    return length / 2 + ((its->handicap - own->handicap) / 2 - way.x * (place.x - own->site.x) -
                         way.y * (place.y - own->site.y)) /
                            length;
}

double division_inset(const Division *division, int cell, Spot place) {
    double inset = fmin(division->aspect - fabs(place.x), 1 - fabs(place.y));
    for (int other = 0; other < division->count; other++)
        inset = fmin(inset, side_of(division, cell, other, place));
    return inset;
}

CellShape division_shape(const Division *division, int cell) {
    const double x = division->aspect;
    CellShape shape = {4, {{-x, -1}, {x, -1}, {x, 1}, {-x, 1}}};
    for (int other = 0; other < division->count; other++) {
        CellShape kept = {0};
        for (int i = 0; i < shape.count && kept.count + 2 <= 4 + MOST_CELLS; i++) {
            Spot a = shape.corners[i], b = shape.corners[(i + 1) % shape.count];
            double from = side_of(division, cell, other, a), to = side_of(division, cell, other, b);
            if (from >= 0)
                kept.corners[kept.count++] = a;
            if ((from >= 0) != (to >= 0))
                kept.corners[kept.count++] = (Spot){a.x + (b.x - a.x) * from / (from - to),
                                                    a.y + (b.y - a.y) * from / (from - to)};
        }
        shape = kept;
    }
    return shape;
}

double cell_area(const CellShape *shape, Spot *middle) {
    double area = 0;
    Spot sum = {0};
    for (int i = 0; i < shape->count; i++) {
        Spot a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        double part = (a.x * b.y - b.x * a.y) / 2;
        area += part;
        sum = (Spot){sum.x + part * (a.x + b.x) / 3, sum.y + part * (a.y + b.y) / 3};
    }
    *middle = area > 0 ? (Spot){sum.x / area, sum.y / area} : sum;
    return area;
}

int division_view_at(const Division *division, Spot spot) {
    Spot place = {clamp(spot.x, -0.999, 0.999) * division->aspect, clamp(spot.y, -0.999, 0.999)};
    int best = 0;
    for (int cell = 1; cell < division->count; cell++)
        best = division_inset(division, cell, place) > division_inset(division, best, place) ? cell
                                                                                             : best;
    return division->cells[best].view;
}

Division division_grid(int count, double aspect) {
    Division grid = {aspect, count == 2 ? 2 : 4};
    for (int i = 0; i < grid.count; i++) {
        Spot site = {i % 2 ? aspect / 2 : -aspect / 2, i < 2 ? 0.5 : -0.5};
        grid.cells[i] = (Cell){count > 2     ? site
                               : aspect >= 1 ? (Spot){site.x, 0}
                                             : (Spot){0, 0.5 - i},
                               .view = i < count ? i : count - 1};
    }
    for (int i = 0; i < grid.count * grid.count; i++)
        grid.borders[i / grid.count][i % grid.count] =
            grid.cells[i / grid.count].view != grid.cells[i % grid.count].view;
    return grid;
}

Box division_bounds(const Division *division, int view) {
    Box bounds = BOX_EMPTY;
    for (int cell = 0; cell < division->count; cell++) {
        CellShape shape = division_shape(division, cell);
        for (int i = 0; division->cells[cell].view == view && i < shape.count; i++) {
            Vec3 corner = {shape.corners[i].x / division->aspect, shape.corners[i].y, 0};
            bounds = rt_box_union(bounds, (Box){corner, corner});
        }
    }
    return bounds;
}
