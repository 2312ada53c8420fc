// Turns a loft into triangles.
#include "model/loft.h"

static int count_sides(const Loft *loft) {
    return loft->profile == LOFT_ROUND ? 16 : 4;
}

static int count_sections(const Loft *loft) {
    int count = 0;
    while (count < LOFT_MAX_SECTIONS && loft->sections[count].half_width > 0)
        count++;
    return count;
}

// A point that is `scale` times as far from a section's centre as one of its corners.
static Vec3 section_point(const Loft *loft, int section_index, int corner, double scale) {
    const LoftSection *section = &loft->sections[section_index];
    double corner_number = corner;
    if (loft->profile == LOFT_SQUARE) { // its corners lie on the diagonals
        corner_number += 0.5;
        scale *= sqrt(2);
    }
    double angle = 2 * PI * corner_number / count_sides(loft);
    double across = scale * section->half_width * cos(angle);
    double up = scale * section->half_height * sin(angle);
    // The corners go anticlockwise about the axis.
    const Vec3 offsets[] = {
        [LOFT_X] = {0, up, -across}, [LOFT_Y] = {across, 0, -up}, [LOFT_Z] = {across, up, 0}};
    return vec_add((Vec3){section->x, section->y, section->z}, offsets[loft->axis]);
}

static Vec3 section_corner(const Loft *loft, int section, int corner) {
    return section_point(loft, section, corner, 1);
}

static Vec3 smooth_normal(const Loft *loft, int section_count, int section, int corner) {
    int previous = section > 0 ? section - 1 : section;
    int next = section + 1 < section_count ? section + 1 : section;
    Vec3 around = vec_sub(section_corner(loft, section, corner + 1),
                          section_corner(loft, section, corner - 1));
    Vec3 along =
        vec_sub(section_corner(loft, next, corner), section_corner(loft, previous, corner));
    return vec_normalize(vec_cross(around, along));
}

// With NULL for `normals`, the triangle is shaded flat.
static void add_triangle(Primitive *primitive, const Vec3 positions[3], const Vec3 *normals,
                         bool mirrors_x) {
    const Vec3 mirror = {mirrors_x ? -1 : 1, 1, 1};
    Vertex corners[3];
    for (int i = 0; i < 3; i++) {
        int source = mirrors_x ? 2 - i : i; // a mirror reverses the winding
        corners[i] = (Vertex){.color = {1, 1, 1, 1}};
        vec_to_floats(vec_mul_components(positions[source], mirror), corners[i].position);
        if (normals)
            vec_to_floats(vec_mul_components(normals[source], mirror), corners[i].normal);
    }
    if (!normals)
        triangle_shade_flat(corners);
    for (int i = 0; i < 3; i++) {
        PUSH(primitive->indices, (uint32_t)primitive->vertices.count);
        PUSH(primitive->vertices, corners[i]);
    }
}

// Adds the two triangles from corner `side` of a section to the next corner of the next section.
static void add_quad(Primitive *primitive, const Loft *loft, int section, int corner,
                     bool mirrors_x) {
    static const struct {
        int section, corner;
    } corner_offsets[2][3] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};
    int section_count = count_sections(loft);
    for (int triangle = 0; triangle < 2; triangle++) {
        Vec3 positions[3], normals[3];
        for (int i = 0; i < 3; i++) {
            int corner_section = section + corner_offsets[triangle][i].section;
            int corner_side = corner + corner_offsets[triangle][i].corner;
            positions[i] = section_corner(loft, corner_section, corner_side);
            normals[i] = smooth_normal(loft, section_count, corner_section, corner_side);
        }
        add_triangle(primitive, positions, loft->profile == LOFT_ROUND ? normals : NULL, mirrors_x);
    }
}

// Adds one triangle of the fan that closes an end.
static void add_cap_triangle(Primitive *primitive, const Loft *loft, int section, int first_side,
                             int second_side, bool mirrors_x) {
    const Vec3 centre = section_point(loft, section, 0, 0);
    const Vec3 positions[] = {centre, section_corner(loft, section, first_side),
                              section_corner(loft, section, second_side)};
    add_triangle(primitive, positions, NULL, mirrors_x);
}

void loft_add_triangles(Primitive *primitive, const Loft *loft, bool mirrors_x) {
    int last_section = count_sections(loft) - 1;
    if (last_section < 0)
        return;
    for (int corner = 0; corner < count_sides(loft); corner++) {
        for (int section = 0; section < last_section; section++)
            add_quad(primitive, loft, section, corner, mirrors_x);
        add_cap_triangle(primitive, loft, 0, corner + 1, corner, mirrors_x);
        add_cap_triangle(primitive, loft, last_section, corner, corner + 1, mirrors_x);
    }
}
