// Casts rays from the picture into the scene.
#include "editor/picking.h"

// How far pick_position looks, in multiples of its default depth.
static const double MAX_RELATIVE_DEPTH = 100;

// How many lengths of `direction` a ray travels before it enters a box. INFINITY if it misses the
// box, or starts inside it.
static double ray_box_entry(Box box, Vec3 origin, Vec3 direction) {
    if (box_is_empty(box))
        return INFINITY;
    double min[3], max[3], start[3], step[3];
    vec_store(box.min, min);
    vec_store(box.max, max);
    vec_store(origin, start);
    vec_store(direction, step);
    double entry = -INFINITY, exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (min[axis] - start[axis]) / step[axis];
        const double to_max = (max[axis] - start[axis]) / step[axis];
        entry = fmax(entry, fmin(to_min, to_max));
        exit = fmin(exit, fmax(to_min, to_max));
    }
    return entry > 0 && entry <= exit ? entry : INFINITY;
}

// The topmost of a body and its ancestors that is an entity; or LEVEL_BODY.
static int root_entity(const Scene *scene, int body) {
    int root = LEVEL_BODY;
    for (; body != LEVEL_BODY; body = scene->bodies.items[body].parent) {
        if (scene->bodies.items[body].track >= 0) // only an entity has a recorded track
            root = body;
    }
    return root;
}

static Vec3 unproject_at_depth(const Lens *lens, NdcPoint point, double depth) {
    return lens_unproject(lens, (Vec3){point.x, point.y, depth});
}

int pick_entity(const Scene *scene, const Lens *lens, SampleTime time, NdcPoint point,
                double tolerance) {
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, time, placements);
    const Vec3 origin = unproject_at_depth(lens, point, 0);
    const Vec3 direction = vec_sub(unproject_at_depth(lens, point, 1), origin);
    int hit_body = LEVEL_BODY, nearby_body = LEVEL_BODY;
    double hit_depth = INFINITY, nearby_distance = tolerance;
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (!placements[body].exists || root_entity(scene, body) == LEVEL_BODY)
            continue;
        const Box bounds = scene->bodies.items[body].bounds;
        const Affine *to_world = &placements[body].world;
        const Affine to_body = rt_affine_inverse(to_world);
        const double depth = ray_box_entry(bounds, affine_transform_point(&to_body, origin),
                                           affine_transform_vector(&to_body, direction));
        if (depth < hit_depth) {
            hit_depth = depth;
            hit_body = body;
        }
        const Vec3 centre =
            lens_project(lens, affine_transform_point(to_world, box_centre(bounds)));
        // The lens's scales give the aspect ratio, which puts x in half heights too.
        const double distance =
            hypot((centre.x - point.x) * lens->scale_y / lens->scale_x, centre.y - point.y);
        if (centre.z > 0 && distance < nearby_distance) {
            nearby_distance = distance;
            nearby_body = body;
        }
    }
    free(placements);
    return root_entity(scene, hit_body != LEVEL_BODY ? hit_body : nearby_body);
}

Vec3 pick_position(const Replay *replay, const Lens *lens, SampleTime time, NdcPoint point,
                   double default_depth) {
    const Vec3 from = unproject_at_depth(lens, point, lens->near_plane);
    const Vec3 to = unproject_at_depth(lens, point, MAX_RELATIVE_DEPTH * default_depth);
    const CollisionQuery query = {.sphere_cast = {.from = from, .to = to},
                                  .world_time = time.time,
                                  .subject_body = -1,
                                  .subject_size = 1};
    const double free_fraction = collision_free_fraction(replay->collision_world, &query);
    if (free_fraction < 1)
        return vec_lerp(from, to, free_fraction);
    return unproject_at_depth(lens, point, default_depth);
}
