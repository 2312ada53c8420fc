#include "editor/picking.h"

// How far along a ray it enters a box, or INFINITY. One that starts inside never does.
static double entry(Box box, Vec3 from, Vec3 way) {
    double low[3], high[3], start[3], step[3], enters = -INFINITY, leaves = INFINITY;
    vec_store(box.min, low);
    vec_store(box.max, high);
    vec_store(from, start);
    vec_store(way, step);
    for (int axis = 0; axis < 3; axis++) {
        double a = (low[axis] - start[axis]) / step[axis],
               b = (high[axis] - start[axis]) / step[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters > 0 && enters <= leaves ? enters : INFINITY;
}

static int carrier_of(const Scene *scene, int body) {
    int carrier = LEVEL_BODY;
    for (; body != LEVEL_BODY; body = scene->bodies.items[body].parent)
        carrier = scene->bodies.items[body].track >= 0 ? body : carrier;
    return carrier;
}

int pick_entity(const Scene *scene, const Lens *lens, SampleTime moment, NdcPoint spot,
                double slack) {
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    scene_place_all_bodies(scene, moment, placements);
    Vec3 from = lens_unproject(lens, (Vec3){spot.x, spot.y, 0});
    Vec3 way = vec_sub(lens_unproject(lens, (Vec3){spot.x, spot.y, 1}), from);
    int hit = LEVEL_BODY, beside = LEVEL_BODY;
    double nearest = INFINITY;
    for (int body = 1; body < (int)scene->bodies.count; body++) {
        Box box = scene->bodies.items[body].bounds;
        const Affine *world = &placements[body].world;
        if (!placements[body].exists || carrier_of(scene, body) == LEVEL_BODY)
            continue;
        Affine inverse = rt_affine_inverse(world);
        double depth = box_is_empty(box) ? INFINITY
                                         : entry(box, affine_transform_point(&inverse, from),
                                                 affine_transform_vector(&inverse, way));
        if (depth < nearest) {
            nearest = depth;
            hit = body;
        }
        Vec3 seen = lens_project(lens, affine_transform_point(world, box_centre(box)));
        double off = hypot((seen.x - spot.x) * lens->scale_y / lens->scale_x, seen.y - spot.y);
        if (seen.z > 0 && off < slack) {
            slack = off;
            beside = body;
        }
    }
    free(placements);
    return carrier_of(scene, hit != LEVEL_BODY ? hit : beside);
}

Vec3 pick_place(const Replay *reel, const Lens *lens, SampleTime moment, NdcPoint spot,
                double depth) {
    Vec3 from = lens_unproject(lens, (Vec3){spot.x, spot.y, lens->near_plane});
    Vec3 to = lens_unproject(lens, (Vec3){spot.x, spot.y, 100 * depth});
    double share =
        collision_free_fraction(reel->solids, &(CollisionQuery){{from, to}, moment.time, -1, 1});
    return share < 1 ? vec_lerp(from, to, share)
                     : lens_unproject(lens, (Vec3){spot.x, spot.y, depth});
}
