#include "model/loft.h"

static int sides_of(const Loft *loft) {
    return loft->profile == LOFT_ROUND ? 16 : 4;
}

// With a `reach` of 0, the section's middle.
static Vec3 corner(const Loft *loft, int section, int side, double reach) {
    const struct LoftSection *own = &loft->sections[section];
    bool is_square = loft->profile == LOFT_SQUARE;
    double angle = 2 * PI * (side + (is_square ? 0.5 : 0)) / sides_of(loft);
    reach *= is_square ? sqrt(2) : 1;
    double across = reach * own->half_width * cos(angle),
           up = reach * own->half_height * sin(angle);
    // Each goes anticlockwise about its axis.
    const Vec3 offsets[] = {{0, up, -across}, {across, 0, -up}, {across, up, 0}};
    return vec_add((Vec3){own->x, own->y, own->z}, offsets[loft->axis]);
}

static Vec3 round_normal(const Loft *loft, int count, int section, int side) {
    Vec3 around = vec_sub(corner(loft, section, side + 1, 1), corner(loft, section, side - 1, 1));
    Vec3 along = vec_sub(corner(loft, section + (section + 1 < count), side, 1),
                         corner(loft, section - (section > 0), side, 1));
    return vec_normalize(vec_cross(around, along));
}

// With no `normals`, it is flat.
static void add_triangle(Primitive *primitive, const Vec3 points[3], const Vec3 *normals,
                         bool mirrors_x) {
    const Vec3 flip = {mirrors_x ? -1 : 1, 1, 1};
    Vertex corners[3];
    for (int i = 0; i < 3; i++) {
        int from = mirrors_x ? 2 - i : i;
        corners[i] = (Vertex){.color = {1, 1, 1, 1}};
        vec_to_floats(vec_mul_components(points[from], flip), corners[i].position);
        if (normals)
            vec_to_floats(vec_mul_components(normals[from], flip), corners[i].normal);
    }
    if (!normals)
        triangle_shade_flat(corners);
    for (int i = 0; i < 3; i++) {
        PUSH(primitive->indices, (uint32_t)primitive->vertices.count);
        PUSH(primitive->vertices, corners[i]);
    }
}

void loft_add_triangles(Primitive *primitive, const Loft *loft, bool mirrors_x) {
    // The section and the side of each corner of a face's two halves.
    static const int halves[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    int count = 0;
    while (count < LOFT_MAX_SECTIONS && loft->sections[count].half_width > 0)
        count++;
    for (int side = 0; count && side < sides_of(loft); side++) {
        for (int face = 0; face < 2 * (count - 1); face++) {
            Vec3 points[3], normals[3];
            for (int i = 0; i < 3; i++) {
                const int *step = halves[face % 2][i];
                points[i] = corner(loft, face / 2 + step[0], side + step[1], 1);
                normals[i] = round_normal(loft, count, face / 2 + step[0], side + step[1]);
            }
            add_triangle(primitive, points, loft->profile == LOFT_ROUND ? normals : NULL,
                         mirrors_x);
        }
        for (int end = 0; end < 2; end++) {
            int section = end * (count - 1);
            const Vec3 cap[] = {corner(loft, section, 0, 0), corner(loft, section, side + !end, 1),
                                corner(loft, section, side + end, 1)};
            add_triangle(primitive, cap, NULL, mirrors_x);
        }
    }
}
