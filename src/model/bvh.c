// Builds a BVH by the binned surface area heuristic (SAH), and casts spheres through it.
#include "model/bvh.h"

#include <assert.h>

#include "model/model.h"

enum {
    MAX_LEAF_TRIANGLES = 4,
    MAX_BVH_DEPTH = 60,
    SAH_BIN_COUNT = 12,
    SAH_SAMPLE_COUNT = 256, // a few hundred triangles choose as good a split as all of them do
    MAX_NEWTON_STEPS = 24,
};

// A sphere that is this near to a triangle, in metres, touches it.
static const double CONTACT_TOLERANCE = 1e-6;

typedef struct {
    FloatBox bounds;
    unsigned triangle_count;
} SahBin;

// The triangles whose centroids are in the bins below `bin` go to the first child.
typedef struct {
    int axis; // -1 if no split separates them
    int bin;
} SahSplit;

static void add_triangle_to_box(FloatBox *box, const BvhTriangle *triangle) {
    for (int i = 0; i < 3; i++)
        float_box_add_point(box, triangle->corners[i]);
}

// The bins divide a node's bounds evenly along one axis.
static int find_bin(const FloatBox *bounds, int axis, const BvhTriangle *triangle) {
    const vec3 *corners = triangle->corners;
    float centroid = (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3;
    float min = bounds->corners[0][axis], max = bounds->corners[1][axis];
    float bin = SAH_BIN_COUNT * (centroid - min) / (max - min);
    if (bin >= SAH_BIN_COUNT)
        return SAH_BIN_COUNT - 1;
    return bin > 0 ? (int)bin : 0; // NAN, from bounds that are flat, gives 0 too
}

// The cost of a child made of some bins: its triangles, times half of the area of its bounds.
static double sah_cost(const SahBin *bins, int first_bin, int end_bin) {
    FloatBox bounds = FLOAT_BOX_EMPTY;
    unsigned triangle_count = 0;
    for (int i = first_bin; i < end_bin; i++) {
        float_box_add_box(&bounds, bins[i].bounds);
        triangle_count += bins[i].triangle_count;
    }
    if (!triangle_count)
        return INFINITY;
    Vec3 size = vec_sub(vec_from_floats(bounds.corners[1]), vec_from_floats(bounds.corners[0]));
    return triangle_count * (size.x * size.y + size.y * size.z + size.z * size.x);
}

static SahSplit choose_split(const BvhTriangle *triangles, unsigned count, const FloatBox *bounds) {
    SahSplit best_split = {.axis = -1};
    double best_cost = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        SahBin bins[SAH_BIN_COUNT];
        for (int i = 0; i < SAH_BIN_COUNT; i++)
            bins[i] = (SahBin){.bounds = FLOAT_BOX_EMPTY};
        for (unsigned i = 0; i < count; i += 1 + count / SAH_SAMPLE_COUNT) {
            SahBin *bin = &bins[find_bin(bounds, axis, &triangles[i])];
            add_triangle_to_box(&bin->bounds, &triangles[i]);
            bin->triangle_count++;
        }
        for (int i = 1; i < SAH_BIN_COUNT; i++) {
            if (!bins[i].triangle_count)
                continue;
            double cost = sah_cost(bins, 0, i) + sah_cost(bins, i, SAH_BIN_COUNT);
            if (cost < best_cost) {
                best_cost = cost;
                best_split = (SahSplit){.axis = axis, .bin = i};
            }
        }
    }
    return best_split;
}

// Moves the triangles of a node's first child to the front, and returns their number.
static unsigned partition_triangles(BvhTriangle *triangles, unsigned count,
                                    const FloatBox *bounds) {
    SahSplit split = choose_split(triangles, count, bounds);
    if (split.axis < 0)
        return count / 2;
    unsigned first_count = 0;
    for (unsigned i = 0; i < count; i++) {
        if (find_bin(bounds, split.axis, &triangles[i]) < split.bin) {
            BvhTriangle swapped = triangles[i];
            triangles[i] = triangles[first_count];
            triangles[first_count] = swapped;
            first_count++;
        }
    }
    return first_count;
}

// Fills in the node at `node_index`, which exists already, and appends its descendants.
static void build_node(Bvh *bvh, unsigned node_index, unsigned first_triangle, unsigned count,
                       int depth) {
    BvhTriangle *triangles = bvh->triangles.items + first_triangle;
    FloatBox bounds = FLOAT_BOX_EMPTY;
    for (unsigned i = 0; i < count; i++)
        add_triangle_to_box(&bounds, &triangles[i]);
    if (count <= MAX_LEAF_TRIANGLES || depth >= MAX_BVH_DEPTH) {
        bvh->nodes.items[node_index] =
            (BvhNode){.bounds = bounds, .first_index = first_triangle, .triangle_count = count};
        return;
    }
    unsigned first_count = partition_triangles(triangles, count, &bounds);
    assert(first_count > 0 && first_count < count); // an empty leaf would pass for a branch
    unsigned first_child = (unsigned)bvh->nodes.count;
    PUSH(bvh->nodes, (BvhNode){0});
    PUSH(bvh->nodes, (BvhNode){0});
    bvh->nodes.items[node_index] = (BvhNode){.bounds = bounds, .first_index = first_child};
    build_node(bvh, first_child, first_triangle, first_count, depth + 1);
    build_node(bvh, first_child + 1, first_triangle + first_count, count - first_count, depth + 1);
}

void bvh_build(Bvh *bvh) {
    assert(bvh->nodes.count == 0);
    if (!bvh->triangles.count)
        return;
    PUSH(bvh->nodes, (BvhNode){0});
    build_node(bvh, 0, 0, (unsigned)bvh->triangles.count, 0);
}

void bvh_free(Bvh *bvh) {
    free(bvh->triangles.items);
    free(bvh->nodes.items);
    *bvh = (Bvh){0};
}

// The vector to `point` from the nearest point of a triangle. `normal` is the triangle's, of
// length 1.
static Vec3 offset_from_triangle(const Vec3 corners[3], Vec3 normal, Vec3 point) {
    Vec3 offset = vec_scale(normal, vec_dot(normal, vec_sub(point, corners[0])));
    double min_distance_squared = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec_sub(corners[(i + 1) % 3], corners[i]);
        Vec3 to_point = vec_sub(point, corners[i]);
        bool is_inside_edge = vec_dot(vec_cross(edge, to_point), normal) >= 0;
        if (is_inside_edge)
            continue;
        double along_edge = clamp(vec_dot(to_point, edge) / vec_dot(edge, edge), 0, 1);
        Vec3 edge_offset = vec_sub(to_point, vec_scale(edge, along_edge));
        double distance_squared = vec_dot(edge_offset, edge_offset);
        if (distance_squared < min_distance_squared) {
            min_distance_squared = distance_squared;
            offset = edge_offset;
        }
    }
    return offset;
}

// Finds the fraction of `motion` at which a sphere that starts at the origin first touches a
// triangle. Returns false if it does not before `max_fraction`. The distance to a triangle is
// convex along a line, so Newton's method approaches the first contact and never steps past it.
static bool find_first_contact(const Vec3 corners[3], Vec3 normal, Vec3 motion, double radius,
                               double max_fraction, double *contact_fraction) {
    double fraction = 0;
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        Vec3 offset = offset_from_triangle(corners, normal, vec_scale(motion, fraction));
        double distance = vec_length(offset);
        if (step == 0) // see SphereCast
            radius = fmin(radius, distance / 2);
        else if (distance - radius < CONTACT_TOLERANCE)
            break;
        double approach = -vec_dot(offset, motion); // the rate of closing, times the distance
        if (approach <= 0)
            return false;
        fraction += (distance - radius) * distance / approach;
        if (fraction >= max_fraction)
            return false;
    }
    *contact_fraction = fraction;
    return true;
}

// `corners` are in world axes, relative to the start of the cast. `is_mirrored` says that their
// winding is reversed.
static void cast_against_triangle(const Vec3 corners[3], bool is_mirrored, bool is_double_sided,
                                  const SphereCast *cast, CastHit *nearest_hit) {
    Vec3 motion = vec_sub(cast->to, cast->from);
    Vec3 normal =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    if (vec_dot(normal, normal) == 0)
        return;
    // The signed distances of the sphere's centre from the triangle's plane.
    double start_height = -vec_dot(normal, corners[0]);
    double end_height = start_height + nearest_hit->fraction * vec_dot(normal, motion);
    bool stays_above = start_height > cast->radius && end_height > cast->radius;
    bool stays_below = start_height < -cast->radius && end_height < -cast->radius;
    if (stays_above || stays_below)
        return;
    double fraction;
    if (!find_first_contact(corners, normal, motion, cast->radius, nearest_hit->fraction,
                            &fraction))
        return;
    bool starts_behind = (start_height < 0) != is_mirrored;
    bool is_near_start = fraction * vec_length(motion) < cast->back_face_tolerance;
    if (is_near_start && (is_double_sided || starts_behind))
        return;
    HitFace face = HIT_FACE_FRONT;
    if (starts_behind)
        face = is_double_sided ? HIT_FACE_DOUBLE_SIDED_BACK : HIT_FACE_BACK;
    *nearest_hit = (CastHit){.fraction = fraction, .face = face, .normal = normal};
}

// The path of the sphere's centre in the BVH's own space, ready for slab tests.
typedef struct {
    double origin[3];
    double inverse_direction[3];
    double padding[3]; // by which a box must grow along each axis, to allow for the radius
} PaddedRay;

static PaddedRay make_local_ray(const Affine *to_world, const SphereCast *cast) {
    const double nearly_infinite = 1e100; // infinity itself would make NAN of a zero
    Affine to_local = rt_affine_inverse(to_world);
    PaddedRay ray;
    double direction[3], columns[3][3];
    vec_store(affine_transform_vector(&to_local, vec_sub(cast->from, to_world->origin)),
              ray.origin);
    vec_store(affine_transform_vector(&to_local, vec_sub(cast->to, cast->from)), direction);
    vec_store(to_local.x, columns[0]);
    vec_store(to_local.y, columns[1]);
    vec_store(to_local.z, columns[2]);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 row = {columns[0][axis], columns[1][axis], columns[2][axis]};
        ray.inverse_direction[axis] = direction[axis] != 0 ? 1 / direction[axis] : nearly_infinite;
        ray.padding[axis] = (cast->radius + CONTACT_TOLERANCE) * vec_length(row);
    }
    return ray;
}

static bool ray_hits_box(const PaddedRay *ray, const FloatBox *box, double max_fraction) {
    double entry_fraction = 0, exit_fraction = max_fraction;
    for (int axis = 0; axis < 3; axis++) {
        double at_min = (box->corners[0][axis] - ray->padding[axis] - ray->origin[axis]) *
                        ray->inverse_direction[axis];
        double at_max = (box->corners[1][axis] + ray->padding[axis] - ray->origin[axis]) *
                        ray->inverse_direction[axis];
        // Comparisons, since fmin and fmax are calls that are not inlined.
        double slab_entry = at_min < at_max ? at_min : at_max;
        double slab_exit = at_min < at_max ? at_max : at_min;
        entry_fraction = slab_entry > entry_fraction ? slab_entry : entry_fraction;
        exit_fraction = slab_exit < exit_fraction ? slab_exit : exit_fraction;
    }
    return entry_fraction <= exit_fraction;
}

void bvh_sphere_cast(const Bvh *bvh, const Affine *to_world, const SphereCast *cast,
                     CastHit *nearest_hit) {
    if (!bvh->nodes.count)
        return;
    const PaddedRay ray = make_local_ray(to_world, cast);
    Affine to_cast_space = *to_world;
    to_cast_space.origin = vec_sub(to_world->origin, cast->from);
    bool is_mirrored = affine_determinant(to_world) < 0;
    unsigned stack[MAX_BVH_DEPTH + 2] = {0};
    size_t stack_size = 1; // the root
    while (stack_size) {
        const BvhNode *node = &bvh->nodes.items[stack[--stack_size]];
        if (!ray_hits_box(&ray, &node->bounds, nearest_hit->fraction))
            continue;
        if (!node->triangle_count) {
            stack[stack_size++] = node->first_index;
            stack[stack_size++] = node->first_index + 1;
            continue;
        }
        for (unsigned i = 0; i < node->triangle_count; i++) {
            const BvhTriangle *triangle = &bvh->triangles.items[node->first_index + i];
            Vec3 corners[3];
            for (int j = 0; j < 3; j++)
                corners[j] =
                    affine_transform_point(&to_cast_space, vec_from_floats(triangle->corners[j]));
            cast_against_triangle(corners, is_mirrored, triangle->is_double_sided, cast,
                                  nearest_hit);
        }
    }
}
