// Builds the meshes of the built-in shapes.
#include "model/shape.h"

enum {
    // With this many, an outline 100 pixels across is within a tenth of a pixel of a circle.
    CIRCLE_SEGMENTS = 48,
    QUARTER_SEGMENTS = CIRCLE_SEGMENTS / 4,
    RING_VERTICES = CIRCLE_SEGMENTS + 1, // the first is repeated, at the texture's seam
};

static void add_vertex(Primitive *primitive, Vec3 position, Vec3 normal, double u, double v) {
    Vertex vertex = {.uv = {(float)u, (float)v}, .color = {1, 1, 1, 1}};
    vec_to_floats(position, vertex.position);
    vec_to_floats(vec_normalize(normal), vertex.normal);
    PUSH(primitive->vertices, vertex);
}

// Adds the face of a box whose normal is along one of the axes.
static void add_box_face(Primitive *primitive, Vec3 normal, Vec3 half_size) {
    Vec3 tangent = {normal.y, normal.z, normal.x};
    Vec3 bitangent = vec_cross(normal, tangent);
    Vec3 texture_up = normal.y == 0 ? (Vec3){0, 1, 0} : (Vec3){0, 0, -normal.y};
    Vec3 texture_right = vec_cross(texture_up, normal);
    uint32_t first = (uint32_t)primitive->vertices.count;
    for (int i = 0; i < 4; i++) {
        Vec3 corner =
            vec_add(vec_scale(tangent, i & 1 ? 1 : -1), vec_scale(bitangent, i & 2 ? 1 : -1));
        Vec3 position = vec_mul_components(vec_add(normal, corner), half_size);
        double u = (1 + vec_dot(corner, texture_right)) / 2;
        double v = (1 - vec_dot(corner, texture_up)) / 2;
        add_vertex(primitive, position, normal, u, v);
    }
    primitive_add_triangle(primitive, first, first + 1, first + 3);
    primitive_add_triangle(primitive, first, first + 3, first + 2);
}

static void add_box(Primitive *primitive, Vec3 half_size) {
    for (int sign = -1; sign <= 1; sign += 2) {
        add_box_face(primitive, (Vec3){sign, 0, 0}, half_size);
        add_box_face(primitive, (Vec3){0, sign, 0}, half_size);
        add_box_face(primitive, (Vec3){0, 0, sign}, half_size);
    }
}

// A point of the profile that a lathe revolves about Y.
typedef struct {
    double radius; // as a fraction of the shape's
    double y;
    double normal_outward, normal_up;
} ProfilePoint;

static void add_ring_vertices(Primitive *primitive, ProfilePoint point, Vec3 half_size) {
    double v = half_size.y > 0 ? 0.5 - point.y / half_size.y / 2 : 0;
    for (uint32_t i = 0; i < RING_VERTICES; i++) {
        double angle = 2 * PI * (i % CIRCLE_SEGMENTS) / CIRCLE_SEGMENTS;
        double x = sin(angle), z = cos(angle);
        Vec3 position = {x * point.radius * half_size.x, point.y, z * point.radius * half_size.z};
        // A normal scales by the inverse of the radii. Here that is multiplied by both, so as not
        // to divide.
        Vec3 normal = {x * point.normal_outward * half_size.z,
                       point.normal_up * half_size.x * half_size.z,
                       z * point.normal_outward * half_size.x};
        add_vertex(primitive, position, normal, (double)i / CIRCLE_SEGMENTS - 0.5, v);
    }
}

// Revolves a profile, given from the bottom up, into an empty primitive. A point that is repeated
// with another normal makes a sharp edge.
static void add_lathe(Primitive *primitive, const ProfilePoint *profile, uint32_t count,
                      Vec3 half_size) {
    for (uint32_t ring = 0; ring < count; ring++)
        add_ring_vertices(primitive, profile[ring], half_size);
    for (uint32_t ring = 1; ring < count; ring++) {
        ProfilePoint lower = profile[ring - 1], upper = profile[ring];
        if (lower.radius == upper.radius && lower.y == upper.y)
            continue;
        for (uint32_t i = 0; i < CIRCLE_SEGMENTS; i++) {
            uint32_t above = ring * RING_VERTICES + i;
            uint32_t below = above - RING_VERTICES;
            if (lower.radius > 0)
                primitive_add_triangle(primitive, below, below + 1, above + 1);
            if (upper.radius > 0)
                primitive_add_triangle(primitive, below, above + 1, above);
        }
    }
}

// Two domes with a tube between them. Domes of half the shape's height make a sphere.
static void add_capsule(Primitive *primitive, Vec3 half_size, double dome_height) {
    ProfilePoint profile[2 * QUARTER_SEGMENTS + 2];
    for (int i = 0; i <= QUARTER_SEGMENTS; i++) {
        double outward = sin(PI / 2 * i / QUARTER_SEGMENTS);
        double up = sin(PI / 2 * (QUARTER_SEGMENTS - i) / QUARTER_SEGMENTS);
        double y = half_size.y - dome_height + dome_height * up;
        profile[i] = (ProfilePoint){
            .radius = outward, .y = -y, .normal_outward = outward * dome_height, .normal_up = -up};
        profile[2 * QUARTER_SEGMENTS + 1 - i] = (ProfilePoint){
            .radius = outward, .y = y, .normal_outward = outward * dome_height, .normal_up = up};
    }
    add_lathe(primitive, profile, COUNT_OF(profile), half_size);
}

static void add_cylinder(Primitive *primitive, Vec3 half_size) {
    const ProfilePoint profile[] = {
        {.radius = 0, .y = -half_size.y, .normal_up = -1},
        {.radius = 1, .y = -half_size.y, .normal_up = -1},
        {.radius = 1, .y = -half_size.y, .normal_outward = 1},
        {.radius = 1, .y = half_size.y, .normal_outward = 1},
        {.radius = 1, .y = half_size.y, .normal_up = 1},
        {.radius = 0, .y = half_size.y, .normal_up = 1},
    };
    add_lathe(primitive, profile, COUNT_OF(profile), half_size);
}

int shape_add_mesh(Model *model, Shape shape, Vec3 size, int material) {
    Primitive primitive = {.material = material};
    Vec3 half_size = vec_scale(size, 0.5);
    switch (shape) {
    case SHAPE_BOX:
    case SHAPE_DECAL: // the space that it is projected through
    case SHAPE_FOG:
        add_box(&primitive, half_size);
        break;
    case SHAPE_SPHERE:
        add_capsule(&primitive, half_size, half_size.y);
        break;
    case SHAPE_CAPSULE:
        add_capsule(&primitive, half_size, fmin(half_size.y, fmin(half_size.x, half_size.z)));
        break;
    case SHAPE_CYLINDER:
        add_cylinder(&primitive, half_size);
        break;
    case SHAPE_QUAD:
        add_box_face(&primitive, (Vec3){0, 0, 1}, (Vec3){half_size.x, half_size.y, 0});
        break;
    case SHAPE_PLANE:
        add_box_face(&primitive, (Vec3){0, 1, 0}, (Vec3){half_size.x, 0, half_size.z});
        break;
    }
    int mesh = model_add_mesh(model);
    model_adopt_primitive(model, primitive);
    return mesh;
}
