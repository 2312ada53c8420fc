#include "scene/collision.h"

#include <stdint.h>

#include "scene/active_set.h"

enum { SECONDS_KEPT = 4 };

// A mover this many times the subject's size is a wall, and not a fellow player.
static const double LARGE = 1.5;
// A subject that is within something smaller than this overlaps it, and is not in a room.
static const double ROOMY = 4;

typedef struct {
    int body;
    ARRAY(size_t) parts; // a figure has none, and its bounds stand for it
    Box bounds;          // of those, in the body's space
    bool is_built;
    Bvh hull;
    bool is_placed; // kept only to save time, as many casts come at one instant
    double placed_at;
    Placement placement;
} Solid;

// A solid during one second.
typedef struct {
    Box reach;
    double size;
    bool moves;
    Solid *solid;
} Presence;

typedef struct {
    double start; // NAN while unused
    ARRAY(Presence) presences;
} Second;

struct CollisionWorld {
    const Scene *scene;
    ARRAY(Solid) all;
    size_t *solid_of_body; // its place in `all` plus one, or 0. No body has two
    Second seconds[SECONDS_KEPT];
};

static bool is_solid(const Scene *scene, const MeshPart *part, bool is_foliage) {
    bool is_rigid =
        part->body == LEVEL_BODY || scene->bodies.items[part->body].animated_instance < 0;
    return part->material.alpha_mode == (is_foliage ? ALPHA_CUTOUT : ALPHA_OPAQUE) && is_rigid &&
           !part->is_deformed && !part->is_billboard && !part->is_stand_in;
}

// A figure's bounds hold its arms, and much air.
static Box trunk_of(Box bounds) {
    Vec3 inset = vec_mul_components(box_size(bounds), (Vec3){0.15, 0, 0.15});
    return (Box){vec_add(bounds.min, inset), vec_sub(bounds.max, inset)};
}

static CollisionWorld *create(const Scene *scene, bool is_foliage) {
    CollisionWorld *solids = rt_alloc(1, sizeof *solids);
    solids->scene = scene;
    for (size_t i = 0; i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        if (!is_solid(scene, part, is_foliage))
            continue;
        if (!solids->all.count || solids->all.items[solids->all.count - 1].body != part->body)
            PUSH(solids->all, (Solid){part->body, .bounds = BOX_EMPTY});
        Solid *solid = &solids->all.items[solids->all.count - 1];
        Box box = scene->assets.primitives.items[part->primitive].bounds;
        solid->bounds = rt_box_union(solid->bounds, rt_box_transform(box, &part->local_transform));
        PUSH(solid->parts, i);
    }
    EACH (figure, scene->animated_instances) {
        Box bounds = scene->bodies.items[figure->body].bounds;
        if (!is_foliage && figure->body != LEVEL_BODY && !box_is_empty(bounds))
            PUSH(solids->all, (Solid){figure->body, .bounds = trunk_of(bounds)});
    }
    solids->solid_of_body = rt_alloc(scene->bodies.count, sizeof *solids->solid_of_body);
    for (size_t i = 0; i < solids->all.count; i++)
        solids->solid_of_body[solids->all.items[i].body] = i + 1;
    for (int i = 0; i < SECONDS_KEPT; i++)
        solids->seconds[i].start = NAN;
    return solids;
}

CollisionWorld *collision_world_create(const Scene *scene) {
    return create(scene, false);
}

CollisionWorld *collision_world_create_foliage(const Scene *scene) {
    return create(scene, true);
}

void collision_world_destroy(CollisionWorld *solids) {
    if (!solids)
        return;
    EACH (solid, solids->all) {
        bvh_free(&solid->hull);
        free(solid->parts.items);
    }
    for (int i = 0; i < SECONDS_KEPT; i++)
        free(solids->seconds[i].presences.items);
    free(solids->all.items);
    free(solids->solid_of_body);
    free(solids);
}

static void add_box(Bvh *hull, Box box) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < 12; i++) {
        BvhTriangle facet = {0};
        for (int j = 0; j < 3; j++)
            vec_to_floats(box_corner(box, sides[i / 2][j ? j + i % 2 : 0]), facet.corners[j]);
        PUSH(hull->triangles, facet);
    }
}

static const Bvh *hull_of(const Scene *scene, Solid *solid) {
    if (solid->is_built)
        return &solid->hull;
    if (!solid->parts.count)
        add_box(&solid->hull, solid->bounds);
    EACH (number, solid->parts) {
        const MeshPart *part = &scene->parts.items[*number];
        const Primitive *primitive = &scene->assets.primitives.items[part->primitive];
        bool mirrored = affine_determinant(&part->local_transform) < 0;
        for (size_t i = 0; i + 2 < primitive->indices.count; i += 3) {
            BvhTriangle facet = {.is_double_sided = part->material.is_double_sided};
            for (size_t j = 0; j < 3; j++) {
                const Vertex *vertex = &primitive->vertices.items[primitive->indices.items[i + j]];
                vec_to_floats(affine_transform_point(&part->local_transform,
                                                     vec_from_floats(vertex->position)),
                              facet.corners[mirrored ? 2 - j : j]);
            }
            PUSH(solid->hull.triangles, facet);
        }
    }
    bvh_build(&solid->hull);
    solid->is_built = true;
    return &solid->hull;
}

static Box box_grown(Box box, double margin) {
    Vec3 each_way = {margin, margin, margin};
    return (Box){vec_sub(box.min, each_way), vec_add(box.max, each_way)};
}

static bool boxes_meet(const Box *a, const Box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z &&
           b->min.z <= a->max.z && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

// The middle instant is off centre, so that a steady swing is not taken for standing still.
static Presence presence_of(const Scene *scene, Solid *solid, double start) {
    static const double instants[] = {0, 0.37, 1};
    Presence presence = {BOX_EMPTY, .solid = solid};
    for (size_t i = 0; i < COUNT_OF(instants); i++) {
        Placement placement =
            scene_place_body(scene, solid->body, sample_time_at(start + instants[i]));
        Box box = rt_box_transform(solid->bounds, &placement.world);
        presence.moves |= i > 0 && (vec_distance(box.min, presence.reach.min) > 1e-6 ||
                                    vec_distance(box.max, presence.reach.max) > 1e-6);
        presence.reach = rt_box_union(presence.reach, box);
        presence.size =
            vec_length(affine_transform_vector(&placement.world, box_size(solid->bounds)));
    }
    if (presence.moves)
        presence.reach = box_grown(presence.reach, vec_length(box_size(presence.reach)) / 2);
    return presence;
}

static int compare_presences(const void *first, const void *second) {
    const Presence *a = first, *b = second;
    return (a->solid > b->solid) - (a->solid < b->solid);
}

static const Second *second_of(CollisionWorld *solids, double time) {
    double start = floor(time);
    Second *second = &solids->seconds[(uint64_t)(int64_t)start % SECONDS_KEPT];
    if (second->start == start)
        return second;
    second->start = start;
    second->presences.count = 0;
    BodyList living = {0};
    if (solids->all.count)
        scene_list_existing_bodies(solids->scene, start, start + 1, &living);
    EACH (body, living) {
        size_t place = solids->solid_of_body[*body];
        if (place)
            PUSH(second->presences,
                 presence_of(solids->scene, &solids->all.items[place - 1], start));
    }
    free(living.items);
    if (second->presences.count)
        qsort(second->presences.items, second->presences.count, sizeof(Presence),
              compare_presences);
    return second;
}

static bool is_within(const Scene *scene, int body, int ancestor) {
    while (body != LEVEL_BODY && body != ancestor)
        body = scene->bodies.items[body].parent;
    return body == ancestor;
}

static Placement placement_of(const Scene *scene, Solid *solid, double time) {
    if (!solid->is_placed || solid->placed_at != time)
        solid->placement = scene_place_body(scene, solid->body, sample_time_at(time));
    solid->is_placed = true;
    solid->placed_at = time;
    return solid->placement;
}

static bool holds(const Solid *solid, const Affine *world, Vec3 point) {
    Affine inverse = rt_affine_inverse(world);
    Vec3 within = affine_transform_point(&inverse, point);
    return boxes_meet(&solid->bounds, &(Box){within, within});
}

// A cast from a subject passes what that overlaps. One that sounds out a place passes only what
// moves like a fellow player, and figures, whose boxes are mostly air.
static CastHit cast_from(CollisionWorld *solids, const CollisionQuery *cast, bool is_sounding) {
    const Scene *scene = solids->scene;
    const SphereCast *glide = &cast->sphere_cast;
    Box start = {glide->from, glide->from}, skin = box_grown(start, cast->subject_size / 4);
    Box swept = box_grown(rt_box_union(start, (Box){glide->to, glide->to}), glide->radius);
    const Second *second = second_of(solids, cast->world_time);
    CastHit touch = {1};
    // The level comes last, as it costs least when the way is already short.
    for (size_t i = second->presences.count; i-- > 0;) {
        const Presence *presence = &second->presences.items[i];
        if (!boxes_meet(&presence->reach, &swept))
            continue;
        // Something small that the subject is in is a pickup or the like.
        int body = presence->solid->body;
        bool is_figure = !presence->solid->parts.count;
        bool is_small = body != LEVEL_BODY && presence->size < LARGE * cast->subject_size;
        bool is_passed = is_sounding ? is_figure || (is_small && presence->moves)
                                     : is_small && (is_figure || presence->moves ||
                                                    boxes_meet(&presence->reach, &skin));
        if (is_passed || is_within(scene, body, cast->subject_body))
            continue;
        Placement placement = placement_of(scene, presence->solid, cast->world_time);
        bool has_no_room =
            !is_sounding && (is_figure || presence->size < ROOMY * cast->subject_size);
        if (placement.exists &&
            !(has_no_room && holds(presence->solid, &placement.world, glide->from)))
            bvh_sphere_cast(hull_of(scene, presence->solid), &placement.world, glide, &touch);
    }
    return touch;
}

double collision_free_fraction(CollisionWorld *solids, const CollisionQuery *cast) {
    return cast_from(solids, cast, false).fraction;
}

// Levels are seldom closed, so it is a vote of six rays. They are a little askew, to miss the edges
// of boxes.
Enclosure collision_test_enclosure(CollisionWorld *solids, CollisionQuery cast) {
    static const Vec3 ways[] = {{0.0013, 1, 0.0007}, {-0.0013, -1, -0.0007},
                                {1, 0.0007, 0.0013}, {-1, -0.0007, -0.0013},
                                {0.0007, 0.0013, 1}, {-0.0007, -0.0013, -1}};
    const double reach = 500 * cast.subject_size;
    int votes[HIT_FACE_DOUBLE_SIDED_BACK + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(ways) && votes[HIT_FACE_FRONT] < 3; i++) {
        cast.sphere_cast = (SphereCast){cast.sphere_cast.from,
                                        vec_add(cast.sphere_cast.from, vec_scale(ways[i], reach))};
        votes[cast_from(solids, &cast, true).face]++;
        if (i == 0 && votes[HIT_FACE_NONE]) // under the open sky
            break;
    }
    return votes[HIT_FACE_BACK] > votes[HIT_FACE_FRONT] ? ENCLOSED
           : votes[HIT_FACE_BACK] + votes[HIT_FACE_DOUBLE_SIDED_BACK] > votes[HIT_FACE_FRONT]
               ? ENCLOSED_OR_IN_ROOM
               : NOT_ENCLOSED;
}

bool collision_has_obstacles(const CollisionWorld *solids, int subject) {
    EACH (solid, solids->all) {
        if (!is_within(solids->scene, solid->body, subject))
            return true;
    }
    return false;
}
