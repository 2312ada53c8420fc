#include "scene/bvh.h"

#include "model/model.h"

enum { LEAF_SIZE = 4, MAX_DEPTH = 60, BINS = 12 };

typedef struct {
    BvhNode box;
    unsigned count;
} Bin;

static const BvhNode NO_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void stretch(BvhNode *box, const float *low, const float *high) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = low[axis] < box->low[axis] ? low[axis] : box->low[axis];
        box->high[axis] = high[axis] > box->high[axis] ? high[axis] : box->high[axis];
    }
}

static void enclose(BvhNode *box, const BvhTriangle *facet) {
    for (int i = 0; i < 3; i++)
        stretch(box, facet->corners[i], facet->corners[i]);
}

static int bin_of(const BvhNode *node, int axis, const BvhTriangle *facet) {
    float middle =
        (facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis]) / 3;
    float place = BINS * (middle - node->low[axis]) / (node->high[axis] - node->low[axis]);
    return place >= BINS ? BINS - 1 : place > 0 ? (int)place : 0;
}

// What a search is likely to spend on some bins: their facets, times the surface of their box.
static double cost_of(const Bin *bins, int first, int end) {
    Bin all = {NO_BOX};
    for (int i = first; i < end; i++) {
        stretch(&all.box, bins[i].box.low, bins[i].box.high);
        all.count += bins[i].count;
    }
    Vec3 size = vec_sub(vec_from_floats(all.box.high), vec_from_floats(all.box.low));
    return all.count ? all.count * (size.x * size.y + size.y * size.z + size.z * size.x) : INFINITY;
}

// Sorts a node's facets into two runs, and returns the length of the first.
static unsigned divide(BvhTriangle *facets, const BvhNode *node) {
    int best_axis = -1, best_bin = 0;
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        Bin bins[BINS];
        for (int i = 0; i < BINS; i++)
            bins[i] = (Bin){NO_BOX};
        // A few hundred facets say as much as all of them.
        for (unsigned i = 0; i < node->count; i += 1 + node->count / 256) {
            Bin *bin = &bins[bin_of(node, axis, &facets[i])];
            enclose(&bin->box, &facets[i]);
            bin->count++;
        }
        for (int i = 1; i < BINS; i++) {
            double cost = bins[i].count ? cost_of(bins, 0, i) + cost_of(bins, i, BINS) : INFINITY;
            if (cost < least) {
                least = cost;
                best_axis = axis;
                best_bin = i;
            }
        }
    }
    if (best_axis < 0)
        return node->count / 2;
    unsigned length = 0;
    for (unsigned i = 0; i < node->count; i++) {
        BvhTriangle facet = facets[i];
        if (bin_of(node, best_axis, &facet) < best_bin) {
            facets[i] = facets[length];
            facets[length++] = facet;
        }
    }
    return length;
}

static void build_node(Bvh *hull, size_t number, unsigned first, unsigned count, int depth) {
    BvhNode node = NO_BOX;
    node.first = first;
    node.count = count;
    for (unsigned i = 0; i < count; i++)
        enclose(&node, &hull->triangles.items[first + i]);
    if (count > LEAF_SIZE && depth < MAX_DEPTH) {
        unsigned length = divide(hull->triangles.items + first, &node);
        node.first = (unsigned)hull->nodes.count;
        node.count = 0;
        PUSH(hull->nodes, node);
        PUSH(hull->nodes, node);
        build_node(hull, node.first, first, length, depth + 1);
        build_node(hull, node.first + 1, first + length, count - length, depth + 1);
    }
    hull->nodes.items[number] = node;
}

void bvh_build(Bvh *hull) {
    if (!hull->triangles.count)
        return;
    PUSH(hull->nodes, NO_BOX);
    build_node(hull, 0, 0, (unsigned)hull->triangles.count, 0);
}

void bvh_free(Bvh *hull) {
    free(hull->triangles.items);
    free(hull->nodes.items);
}

// From the nearest point of a triangle, whose unit normal is given, to `point`.
static Vec3 away_from(const Vec3 corners[3], Vec3 normal, Vec3 point) {
    Vec3 away = vec_scale(normal, vec_dot(normal, vec_sub(point, corners[0])));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec_sub(corners[(i + 1) % 3], corners[i]), arm = vec_sub(point, corners[i]);
        if (vec_dot(vec_cross(edge, arm), normal) >= 0)
            continue;
        Vec3 off =
            vec_sub(arm, vec_scale(edge, clamp(vec_dot(arm, edge) / vec_dot(edge, edge), 0, 1)));
        if (vec_dot(off, off) < least) {
            least = vec_dot(off, off);
            away = off;
        }
    }
    return away;
}

// The corners are relative to the glide's start. The distance to a triangle is convex along a line,
// so Newton's method comes up to the first touch and never steps past it.
static CastHit touch_of(const Vec3 corners[3], bool mirrored, bool two_sided,
                        const SphereCast *glide, CastHit nearest) {
    double limit = nearest.fraction;
    Vec3 way = vec_sub(glide->to, glide->from);
    Vec3 normal =
        vec_normalize(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])));
    double height = -vec_dot(normal, corners[0]),
           end_height = height + limit * vec_dot(normal, way);
    if (vec_dot(normal, normal) == 0 || (height > glide->radius && end_height > glide->radius) ||
        (height < -glide->radius && end_height < -glide->radius))
        return nearest;
    double share = 0, radius = glide->radius;
    for (int step = 0; step < 24; step++) {
        Vec3 away = away_from(corners, normal, vec_scale(way, share));
        double distance = vec_length(away), closing = -vec_dot(away, way);
        if (step == 0)
            radius = fmin(radius, distance / 2);
        if (step > 0 && distance - radius < 1e-6)
            break;
        if (closing <= 0 || (share += (distance - radius) * distance / closing) >= limit)
            return nearest;
    }
    bool is_behind = (height < 0) != mirrored;
    if ((two_sided || is_behind) && share * vec_length(way) < glide->back_face_tolerance)
        return nearest;
    return (CastHit){share, !is_behind  ? HIT_FACE_FRONT
                            : two_sided ? HIT_FACE_DOUBLE_SIDED_BACK
                                        : HIT_FACE_BACK};
}

// The glide as a ray in the hull's own space.
typedef struct {
    double start[3], slowness[3], margin[3];
} Ray;

static bool meets(const Ray *ray, const BvhNode *node, double limit) {
    double enters = 0, leaves = limit;
    for (int axis = 0; axis < 3; axis++) {
        double a = (node->low[axis] - ray->margin[axis] - ray->start[axis]) * ray->slowness[axis];
        double b = (node->high[axis] + ray->margin[axis] - ray->start[axis]) * ray->slowness[axis];
        double near = a < b ? a : b, far = a < b ? b : a;
        enters = near > enters ? near : enters;
        leaves = far < leaves ? far : leaves;
    }
    return enters <= leaves;
}

static Ray ray_within(const Affine *world, const SphereCast *glide) {
    Affine inverse = rt_affine_inverse(world);
    double way[3], rows[3][3];
    Ray ray;
    vec_store(affine_transform_vector(&inverse, vec_sub(glide->from, world->origin)), ray.start);
    vec_store(affine_transform_vector(&inverse, vec_sub(glide->to, glide->from)), way);
    vec_store(inverse.x, rows[0]);
    vec_store(inverse.y, rows[1]);
    vec_store(inverse.z, rows[2]);
    for (int axis = 0; axis < 3; axis++) {
        ray.slowness[axis] = way[axis] != 0 ? 1 / way[axis] : 1e100;
        ray.margin[axis] = (glide->radius + 1e-6) *
                           vec_length((Vec3){rows[0][axis], rows[1][axis], rows[2][axis]});
    }
    return ray;
}

void bvh_sphere_cast(const Bvh *hull, const Affine *world, const SphereCast *glide,
                     CastHit *touch) {
    const Ray ray = ray_within(world, glide);
    Affine relative = *world;
    relative.origin = vec_sub(world->origin, glide->from);
    bool mirrored = affine_determinant(world) < 0;
    unsigned waiting[MAX_DEPTH + 2] = {0}, count = hull->nodes.count > 0;
    while (count) {
        const BvhNode *node = &hull->nodes.items[waiting[--count]];
        if (!meets(&ray, node, touch->fraction))
            continue;
        if (!node->count) {
            waiting[count++] = node->first;
            waiting[count++] = node->first + 1;
        }
        for (unsigned i = 0; i < node->count; i++) {
            const BvhTriangle *facet = &hull->triangles.items[node->first + i];
            Vec3 corners[3];
            for (int j = 0; j < 3; j++)
                corners[j] = affine_transform_point(&relative, vec_from_floats(facet->corners[j]));
            *touch = touch_of(corners, mirrored, facet->is_double_sided, glide, *touch);
        }
    }
}
