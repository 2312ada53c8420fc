#include "model/shape.h"

// An outline 100 pixels across is then within a tenth of a pixel of a circle.
enum { SEGMENTS = 48, QUARTER = SEGMENTS / 4, AROUND = SEGMENTS + 1 };

static void add_vertex(Primitive *primitive, Vec3 position, Vec3 normal, double u, double v) {
    Vertex vertex = {.uv = {(float)u, (float)v}, .color = {1, 1, 1, 1}};
    vec_to_floats(position, vertex.position);
    vec_to_floats(vec_normalize(normal), vertex.normal);
    PUSH(primitive->vertices, vertex);
}

static void add_triangle(Primitive *primitive, uint32_t a, uint32_t b, uint32_t c) {
    PUSH(primitive->indices, a);
    PUSH(primitive->indices, b);
    PUSH(primitive->indices, c);
}

static void add_face(Primitive *primitive, Vec3 normal, Vec3 half) {
    Vec3 across = {normal.y, normal.z, normal.x}, up = vec_cross(normal, across);
    Vec3 top = normal.y == 0 ? (Vec3){0, 1, 0} : (Vec3){0, 0, -normal.y}; // of its picture
    uint32_t first = (uint32_t)primitive->vertices.count;
    for (int i = 0; i < 4; i++) {
        Vec3 corner = vec_add(vec_scale(across, i & 1 ? 1 : -1), vec_scale(up, i & 2 ? 1 : -1));
        add_vertex(primitive, vec_mul_components(vec_add(normal, corner), half), normal,
                   (1 + vec_dot(corner, vec_cross(top, normal))) / 2,
                   (1 - vec_dot(corner, top)) / 2);
    }
    add_triangle(primitive, first, first + 1, first + 3);
    add_triangle(primitive, first, first + 3, first + 2);
}

// A point of the outline that is turned about Y. The radius is a share of the shape's own.
typedef struct {
    double radius, y;
    double normal_out, normal_up;
} Ring;

static void add_lathe(Primitive *primitive, const Ring *rings, uint32_t count, Vec3 half) {
    for (uint32_t r = 0; r < count; r++) {
        const Ring *ring = &rings[r];
        for (uint32_t s = 0; s < AROUND; s++) {
            double angle = 2 * PI * (s % SEGMENTS) / SEGMENTS, x = sin(angle), z = cos(angle);
            add_vertex(primitive,
                       (Vec3){x * ring->radius * half.x, ring->y, z * ring->radius * half.z},
                       (Vec3){x * ring->normal_out * half.z, ring->normal_up * half.x * half.z,
                              z * ring->normal_out * half.x},
                       (double)s / SEGMENTS - 0.5, half.y > 0 ? 0.5 - ring->y / half.y / 2 : 0);
        }
        if (r == 0 || (ring->radius == ring[-1].radius && ring->y == ring[-1].y))
            continue;
        for (uint32_t s = 0; s < SEGMENTS; s++) {
            uint32_t here = r * AROUND + s, next = here + 1;
            if (ring[-1].radius > 0)
                add_triangle(primitive, here - AROUND, next - AROUND, next);
            if (ring->radius > 0)
                add_triangle(primitive, here - AROUND, next, here);
        }
    }
}

// Two domes, each `dome` high, with a tube between them.
static void add_capsule(Primitive *primitive, Vec3 half, double dome) {
    Ring rings[2 * QUARTER + 2];
    for (int i = 0; i <= QUARTER; i++) {
        double out = sin(PI / 2 * i / QUARTER), up = sin(PI / 2 * (QUARTER - i) / QUARTER);
        double y = half.y - dome + dome * up;
        rings[i] = (Ring){out, -y, out * dome, -up};
        rings[2 * QUARTER + 1 - i] = (Ring){out, y, out * dome, up};
    }
    add_lathe(primitive, rings, COUNT_OF(rings), half);
}

int shape_add_mesh(Model *model, Shape shape, Vec3 size, int material) {
    Primitive primitive = {.material = material};
    Vec3 half = vec_scale(size, 0.5);
    const Ring cylinder[] = {{0, -half.y, 0, -1}, {1, -half.y, 0, -1}, {1, -half.y, 1, 0},
                             {1, half.y, 1, 0},   {1, half.y, 0, 1},   {0, half.y, 0, 1}};
    switch (shape) {
    case SHAPE_BOX:
        for (int sign = -1; sign <= 1; sign += 2) {
            add_face(&primitive, (Vec3){sign, 0, 0}, half);
            add_face(&primitive, (Vec3){0, sign, 0}, half);
            add_face(&primitive, (Vec3){0, 0, sign}, half);
        }
        break;
    case SHAPE_SPHERE:
        add_capsule(&primitive, half, half.y);
        break;
    case SHAPE_CAPSULE:
        add_capsule(&primitive, half, fmin(half.y, fmin(half.x, half.z)));
        break;
    case SHAPE_CYLINDER:
        add_lathe(&primitive, cylinder, COUNT_OF(cylinder), half);
        break;
    case SHAPE_QUAD:
        add_face(&primitive, (Vec3){0, 0, 1}, (Vec3){half.x, half.y, 0});
        break;
    case SHAPE_PLANE:
        add_face(&primitive, (Vec3){0, 1, 0}, (Vec3){half.x, 0, half.z});
        break;
    }
    int mesh = model_add_mesh(model);
    model_adopt_primitive(model, primitive);
    return mesh;
}
