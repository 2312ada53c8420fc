// Adding shapes to a low-poly model, as triangles.
#include "low_poly.h"

#include <assert.h>
#include <stdlib.h>

enum { SHADE_SEED = 1, ROUGHNESS_SEED = 2 };
// Vertices are snapped to a grid, so that the model compresses well.
enum { GRID_STEPS_PER_METRE = 256 };

void reset_placement(LowPolyModel *model) {
    model->origin = ZERO_VECTOR;
    model->yaw = 0;
    model->extra_scale = 0;
}

// This is close to the sRGB curve, and avoids pow(), whose bits differ between platforms.
static double linear_channel(HexColor color, int bit_shift) {
    const double value = (color >> bit_shift & 0xff) / 255.0;
    return value * value * (0.69 + 0.31 * value);
}

static GameVector to_model_space(const LowPolyModel *model, GameVector point) {
    const GameVector scaled = vector_scale(point, 1 + model->extra_scale);
    const GameVector rotated = retake_rotate(rotation_of_yaw(model->yaw), scaled);
    const GameVector steps = vector_scale(vector_add(rotated, model->origin), GRID_STEPS_PER_METRE);
    const GameVector snapped = {floor(steps.x + 0.5), floor(steps.y + 0.5), floor(steps.z + 0.5)};
    return vector_scale(snapped, 1.0 / GRID_STEPS_PER_METRE);
}

static void grow_triangles(LowPolyModel *model) {
    model->triangle_capacity = 2 * model->triangle_capacity + 256;
    model->triangles =
        realloc(model->triangles, (size_t)model->triangle_capacity * sizeof *model->triangles);
    if (!model->triangles)
        abort();
}

// One of four brightnesses, which the two triangles of a quad usually share.
static double random_shade(int triangle_index) {
    const int quad_index = triangle_index / 2;
    return 1 - 0.035 * floor(random_between(SHADE_SEED, quad_index, 0, 4));
}

void add_triangle(LowPolyModel *model, GameVector a, GameVector b, GameVector c, HexColor color) {
    if (model->triangle_count == model->triangle_capacity)
        grow_triangles(model);
    const int index = model->triangle_count++;
    const double shade = model->material == MATERIAL_MATTE ? random_shade(index) : 1;
    const GameVector linear_color = {linear_channel(color, 16), linear_channel(color, 8),
                                     linear_channel(color, 0)};
    model->triangles[index] = (LowPolyTriangle){
        .corners = {to_model_space(model, a), to_model_space(model, b), to_model_space(model, c)},
        .linear_color = vector_scale(linear_color, shade),
        .material = model->material,
        .bone = model->bone,
        .index = index,
    };
}

void add_quad(LowPolyModel *model, GameVector a, GameVector b, GameVector c, GameVector d,
              HexColor color) {
    add_triangle(model, a, b, c, color);
    add_triangle(model, a, c, d, color);
}

// Adds the sides between two loops of `count` points, and a cap on each loop.
static void join_loops(LowPolyModel *model, const GameVector *from, const GameVector *to, int count,
                       HexColor color) {
    const bool ends_in_point = vector_length(vector_between(to[0], to[1])) == 0;
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        add_triangle(model, from[i], from[next], to[next], color);
        if (!ends_in_point)
            add_triangle(model, from[i], to[next], to[i], color);
    }
    for (int i = 1; i + 1 < count; i++) {
        add_triangle(model, from[0], from[i + 1], from[i], color);
        if (!ends_in_point)
            add_triangle(model, to[0], to[i], to[i + 1], color);
    }
}

void add_tapered_box(LowPolyModel *model, GameVector back, RetakeVec2 back_size, GameVector front,
                     RetakeVec2 front_size, HexColor color) {
    static const RetakeVec2 unit_square[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    GameVector back_corners[COUNT(unit_square)];
    GameVector front_corners[COUNT(unit_square)];
    for (int i = 0; i < COUNT(unit_square); i++) {
        const double x = unit_square[i].x, y = unit_square[i].y;
        back_corners[i] = vector_add(back, vec3(x * back_size.x, y * back_size.y, 0));
        front_corners[i] = vector_add(front, vec3(x * front_size.x, y * front_size.y, 0));
    }
    join_loops(model, back_corners, front_corners, COUNT(unit_square), color);
}

void add_box(LowPolyModel *model, GameVector centre, GameVector size, HexColor color) {
    const RetakeVec2 face_size = {size.x, size.y};
    add_tapered_box(model, vector_add(centre, vec3(0, 0, -size.z / 2)), face_size,
                    vector_add(centre, vec3(0, 0, size.z / 2)), face_size, color);
}

void add_cone(LowPolyModel *model, GameVector from, GameVector to, double from_radius,
              double to_radius, int side_count, HexColor color) {
    assert(side_count <= MAX_CONE_SIDES);
    const GameVector axis = vector_normalize(vector_between(from, to));
    const GameVector off_axis = fabs(axis.y) > 0.9 ? vec3(0, 0, 1) : vec3(0, 1, 0);
    const GameVector tangent = vector_normalize(vector_cross(axis, off_axis));
    const GameVector bitangent = vector_cross(axis, tangent);
    GameVector from_loop[MAX_CONE_SIDES] = {0};
    GameVector to_loop[MAX_CONE_SIDES] = {0};
    for (int i = 0; i < side_count; i++) {
        const double angle = 360 * (i + 0.5) / side_count;
        const GameVector outward = vector_add(vector_scale(tangent, retake_cos(angle)),
                                              vector_scale(bitangent, retake_sin(angle)));
        from_loop[i] = vector_add_scaled(from, outward, from_radius);
        to_loop[i] = vector_add_scaled(to, outward, to_radius);
    }
    join_loops(model, from_loop, to_loop, side_count, color);
}

void add_ellipsoid(LowPolyModel *model, GameVector centre, GameVector radii, double roughness,
                   HexColor color) {
    // Between its poles it has three loops of points, each turned half a side from the one below.
    enum { SIDE_COUNT = 6, LOOP_COUNT = 3, DEGREES_BETWEEN_LOOPS = 42 };
    GameVector points[LOOP_COUNT][SIDE_COUNT];
    for (int i = 0; i < LOOP_COUNT * SIDE_COUNT; i++) {
        const int loop = i / SIDE_COUNT, side = i % SIDE_COUNT;
        const double latitude = DEGREES_BETWEEN_LOOPS * (loop - 1);
        const double longitude = 360 * (side + loop / 2.0) / SIDE_COUNT;
        const GameVector on_sphere = raised_by(
            vector_scale(direction_of_yaw(longitude), retake_cos(latitude)), retake_sin(latitude));
        const double bump =
            random_between(ROUGHNESS_SEED, model->triangle_count + i, 1 - roughness, 1 + roughness);
        const GameVector offset = vector_scale(on_sphere, bump);
        points[loop][side] =
            vector_add(centre, vec3(offset.x * radii.x, offset.y * radii.y, offset.z * radii.z));
    }
    const GameVector *lowest_loop = points[0];
    const GameVector *highest_loop = points[LOOP_COUNT - 1];
    for (int i = 0; i < SIDE_COUNT; i++) {
        const int next = (i + 1) % SIDE_COUNT;
        add_triangle(model, raised_by(centre, -radii.y), lowest_loop[next], lowest_loop[i], color);
        add_triangle(model, raised_by(centre, radii.y), highest_loop[i], highest_loop[next], color);
        for (int loop = 0; loop + 1 < LOOP_COUNT; loop++)
            add_quad(model, points[loop][next], points[loop + 1][next], points[loop + 1][i],
                     points[loop][i], color);
    }
}

void add_ring(LowPolyModel *model, GameVector centre, double inner_radius, double outer_radius,
              int side_count, HexColor color) {
    for (int i = 0; i < side_count; i++) {
        const GameVector start = direction_of_yaw(360.0 * i / side_count);
        const GameVector end = direction_of_yaw(360.0 * (i + 1) / side_count);
        add_quad(model, vector_add_scaled(centre, start, inner_radius),
                 vector_add_scaled(centre, start, outer_radius),
                 vector_add_scaled(centre, end, outer_radius),
                 vector_add_scaled(centre, end, inner_radius), color);
    }
}
