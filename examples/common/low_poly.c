#include "low_poly.h"

#include <stdlib.h>

static GameVector cross(GameVector a, GameVector b) {
    return (GameVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Near enough to the sRGB curve, without pow().
static double linear(HexColor color, int shift) {
    double value = (color >> shift & 255) / 255.0;
    return value * value * (0.69 + 0.31 * value);
}

// Snapping to a grid lets the model compress well.
static GameVector placed(const LowPolyModel *sculpt, GameVector point) {
    point = retake_rotate(retake_rotation(sculpt->yaw, 0, 0),
                          vector_scale(point, 1 + sculpt->extra_scale));
    point = vector_scale(vector_add(point, sculpt->origin), 256);
    return vector_scale(
        (GameVector){floor(point.x + 0.5), floor(point.y + 0.5), floor(point.z + 0.5)}, 1 / 256.0);
}

void add_triangle(LowPolyModel *sculpt, GameVector a, GameVector b, GameVector c, HexColor color) {
    if (sculpt->triangle_count == sculpt->triangle_capacity) {
        sculpt->triangle_capacity = 2 * sculpt->triangle_capacity + 256;
        sculpt->triangles =
            realloc(sculpt->triangles, (size_t)sculpt->triangle_capacity * sizeof(LowPolyTriangle));
        if (!sculpt->triangles)
            abort();
    }
    int number = sculpt->triangle_count++, pair = number / 2;
    double shade =
        sculpt->material == MATERIAL_MATTE ? 1 - 0.035 * floor(random_between(1, pair, 0, 4)) : 1;
    GameVector light = {linear(color, 16), linear(color, 8), linear(color, 0)};
    sculpt->triangles[number] =
        (LowPolyTriangle){{placed(sculpt, a), placed(sculpt, b), placed(sculpt, c)},
                          vector_scale(light, shade),
                          sculpt->material,
                          sculpt->bone,
                          number};
}

void add_quad(LowPolyModel *sculpt, GameVector a, GameVector b, GameVector c, GameVector d,
              HexColor color) {
    add_triangle(sculpt, a, b, c, color);
    add_triangle(sculpt, a, c, d, color);
}

// Walls between two loops of points, and a lid on each.
static void join_loops(LowPolyModel *sculpt, const GameVector *from, const GameVector *to,
                       int count, HexColor color) {
    bool pointed = vector_length(vector_between(to[0], to[1])) == 0;
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        add_triangle(sculpt, from[i], from[next], to[next], color);
        if (!pointed)
            add_triangle(sculpt, from[i], to[next], to[i], color);
    }
    for (int i = 1; i + 1 < count; i++) {
        add_triangle(sculpt, from[0], from[i + 1], from[i], color);
        if (!pointed)
            add_triangle(sculpt, to[0], to[i], to[i + 1], color);
    }
}

void add_tapered_box(LowPolyModel *sculpt, GameVector back, RetakeVec2 back_size, GameVector front,
                     RetakeVec2 front_size, HexColor color) {
    GameVector from[4], to[4];
    for (int i = 0; i < 4; i++) {
        double x = i == 0 || i == 3 ? -0.5 : 0.5, y = i < 2 ? -0.5 : 0.5;
        from[i] = vector_add(back, (GameVector){x * back_size.x, y * back_size.y, 0});
        to[i] = vector_add(front, (GameVector){x * front_size.x, y * front_size.y, 0});
    }
    join_loops(sculpt, from, to, 4, color);
}

void add_box(LowPolyModel *sculpt, GameVector centre, GameVector size, HexColor color) {
    RetakeVec2 face = {size.x, size.y};
    add_tapered_box(sculpt, vector_add(centre, (GameVector){0, 0, -size.z / 2}), face,
                    vector_add(centre, (GameVector){0, 0, size.z / 2}), face, color);
}

void add_cone(LowPolyModel *sculpt, GameVector from, GameVector to, double from_radius,
              double to_radius, int sides, HexColor color) {
    GameVector along = vector_normalize(vector_between(from, to)), start[32] = {0}, end[32] = {0};
    GameVector across = vector_normalize(
        cross(along, fabs(along.y) > 0.9 ? (GameVector){0, 0, 1} : (GameVector){0, 1, 0}));
    for (int i = 0; i < sides; i++) {
        double angle = 360 * (i + 0.5) / sides;
        GameVector out = vector_add(vector_scale(across, retake_cos(angle)),
                                    vector_scale(cross(along, across), retake_sin(angle)));
        start[i] = vector_add(from, vector_scale(out, from_radius));
        end[i] = vector_add(to, vector_scale(out, to_radius));
    }
    join_loops(sculpt, start, end, sides, color);
}

void add_ellipsoid(LowPolyModel *sculpt, GameVector centre, GameVector radii, double roughness,
                   HexColor color) {
    enum { SIDES = 6, LOOPS = 3 };
    GameVector points[LOOPS][SIDES];
    for (int i = 0; i < LOOPS * SIDES; i++) {
        int loop = i / SIDES, side = i % SIDES;
        double elevation = 42 * (loop - 1);
        GameVector out = raised_by(vector_scale(direction_of_yaw(360 * (side + loop / 2.0) / SIDES),
                                                retake_cos(elevation)),
                                   retake_sin(elevation));
        out = vector_scale(
            out, random_between(2, sculpt->triangle_count + i, 1 - roughness, 1 + roughness));
        points[loop][side] =
            vector_add(centre, (GameVector){out.x * radii.x, out.y * radii.y, out.z * radii.z});
    }
    for (int i = 0; i < SIDES; i++) {
        int next = (i + 1) % SIDES;
        add_triangle(sculpt, raised_by(centre, -radii.y), points[0][next], points[0][i], color);
        add_triangle(sculpt, raised_by(centre, radii.y), points[2][i], points[2][next], color);
        for (int loop = 0; loop + 1 < LOOPS; loop++)
            add_quad(sculpt, points[loop][next], points[loop + 1][next], points[loop + 1][i],
                     points[loop][i], color);
    }
}

void add_ring(LowPolyModel *sculpt, GameVector centre, double inner, double outer, int sides,
              HexColor color) {
    for (int i = 0; i < sides; i++) {
        GameVector a = direction_of_yaw(360.0 * i / sides),
                   b = direction_of_yaw(360.0 * (i + 1) / sides);
        add_quad(sculpt, vector_add(centre, vector_scale(a, inner)),
                 vector_add(centre, vector_scale(a, outer)),
                 vector_add(centre, vector_scale(b, outer)),
                 vector_add(centre, vector_scale(b, inner)), color);
    }
}
