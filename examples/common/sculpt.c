#include "sculpt.h"

#include <stdlib.h>

static Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Near enough to the sRGB curve, without pow().
static double linear(Color color, int shift) {
    double value = (color >> shift & 255) / 255.0;
    return value * value * (0.69 + 0.31 * value);
}

// Snapping to a grid lets the model compress well.
static Vec placed(const Sculpt *sculpt, Vec point) {
    point = retake_rotate(retake_rotation(sculpt->yaw, 0, 0), times(point, 1 + sculpt->growth));
    point = times(add(point, sculpt->at), 256);
    return times((Vec){floor(point.x + 0.5), floor(point.y + 0.5), floor(point.z + 0.5)},
                 1 / 256.0);
}

void sculpt_triangle(Sculpt *sculpt, Vec a, Vec b, Vec c, Color color) {
    if (sculpt->facet_count == sculpt->facet_room) {
        sculpt->facet_room = 2 * sculpt->facet_room + 256;
        sculpt->facets = realloc(sculpt->facets, (size_t)sculpt->facet_room * sizeof(Facet));
        if (!sculpt->facets)
            abort();
    }
    int number = sculpt->facet_count++, pair = number / 2;
    double shade = sculpt->finish == MATT ? 1 - 0.035 * floor(dice(1, pair, 0, 4)) : 1;
    Vec light = {linear(color, 16), linear(color, 8), linear(color, 0)};
    sculpt->facets[number] = (Facet){{placed(sculpt, a), placed(sculpt, b), placed(sculpt, c)},
                                     times(light, shade),
                                     sculpt->finish,
                                     sculpt->bone,
                                     number};
}

void sculpt_quad(Sculpt *sculpt, Vec a, Vec b, Vec c, Vec d, Color color) {
    sculpt_triangle(sculpt, a, b, c, color);
    sculpt_triangle(sculpt, a, c, d, color);
}

// Walls between two loops of points, and a lid on each.
static void join_loops(Sculpt *sculpt, const Vec *from, const Vec *to, int count, Color color) {
    bool pointed = length(towards(to[0], to[1])) == 0;
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        sculpt_triangle(sculpt, from[i], from[next], to[next], color);
        if (!pointed)
            sculpt_triangle(sculpt, from[i], to[next], to[i], color);
    }
    for (int i = 1; i + 1 < count; i++) {
        sculpt_triangle(sculpt, from[0], from[i + 1], from[i], color);
        if (!pointed)
            sculpt_triangle(sculpt, to[0], to[i], to[i + 1], color);
    }
}

void sculpt_hull(Sculpt *sculpt, Vec back, RetakeVec2 back_size, Vec front, RetakeVec2 front_size,
                 Color color) {
    Vec from[4], to[4];
    for (int i = 0; i < 4; i++) {
        double x = i == 0 || i == 3 ? -0.5 : 0.5, y = i < 2 ? -0.5 : 0.5;
        from[i] = add(back, (Vec){x * back_size.x, y * back_size.y, 0});
        to[i] = add(front, (Vec){x * front_size.x, y * front_size.y, 0});
    }
    join_loops(sculpt, from, to, 4, color);
}

void sculpt_box(Sculpt *sculpt, Vec centre, Vec size, Color color) {
    RetakeVec2 face = {size.x, size.y};
    sculpt_hull(sculpt, add(centre, (Vec){0, 0, -size.z / 2}), face,
                add(centre, (Vec){0, 0, size.z / 2}), face, color);
}

void sculpt_limb(Sculpt *sculpt, Vec from, Vec to, double from_radius, double to_radius, int sides,
                 Color color) {
    Vec along = unit(towards(from, to)), start[32] = {0}, end[32] = {0};
    Vec across = unit(cross(along, fabs(along.y) > 0.9 ? (Vec){0, 0, 1} : (Vec){0, 1, 0}));
    for (int i = 0; i < sides; i++) {
        double angle = 360 * (i + 0.5) / sides;
        Vec out =
            add(times(across, retake_cos(angle)), times(cross(along, across), retake_sin(angle)));
        start[i] = add(from, times(out, from_radius));
        end[i] = add(to, times(out, to_radius));
    }
    join_loops(sculpt, start, end, sides, color);
}

void sculpt_blob(Sculpt *sculpt, Vec centre, Vec radii, double roughness, Color color) {
    enum { SIDES = 6, LOOPS = 3 };
    Vec points[LOOPS][SIDES];
    for (int i = 0; i < LOOPS * SIDES; i++) {
        int loop = i / SIDES, side = i % SIDES;
        double elevation = 42 * (loop - 1);
        Vec out = above(times(facing(360 * (side + loop / 2.0) / SIDES), retake_cos(elevation)),
                        retake_sin(elevation));
        out = times(out, dice(2, sculpt->facet_count + i, 1 - roughness, 1 + roughness));
        points[loop][side] = add(centre, (Vec){out.x * radii.x, out.y * radii.y, out.z * radii.z});
    }
    for (int i = 0; i < SIDES; i++) {
        int next = (i + 1) % SIDES;
        sculpt_triangle(sculpt, above(centre, -radii.y), points[0][next], points[0][i], color);
        sculpt_triangle(sculpt, above(centre, radii.y), points[2][i], points[2][next], color);
        for (int loop = 0; loop + 1 < LOOPS; loop++)
            sculpt_quad(sculpt, points[loop][next], points[loop + 1][next], points[loop + 1][i],
                        points[loop][i], color);
    }
}

void sculpt_ring(Sculpt *sculpt, Vec centre, double inner, double outer, int sides, Color color) {
    for (int i = 0; i < sides; i++) {
        Vec a = facing(360.0 * i / sides), b = facing(360.0 * (i + 1) / sides);
        sculpt_quad(sculpt, add(centre, times(a, inner)), add(centre, times(a, outer)),
                    add(centre, times(b, outer)), add(centre, times(b, inner)), color);
    }
}
