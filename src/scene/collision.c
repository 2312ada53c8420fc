// Keeps a BVH for each solid body, and a broad phase that is rebuilt for each second of world time.
#include "scene/collision.h"

#include <assert.h>
#include <stdint.h>

#include "base/sort.h"
#include "scene/active_set.h"
#include "scene/appearance_playback.h"

enum { CACHED_SECONDS = 4 };

// Something that moves and is this many times the subject's size is a wall, not a fellow player.
static const double MIN_OBSTACLE_SIZE_RATIO = 1.5;
// When the subject is inside the bounds of something less than this many times its size, the two
// merely overlap, and casts ignore that thing. Anything larger may be a room, whose walls count.
static const double MIN_ROOM_SIZE_RATIO = 4;

// The solid geometry of one body.
typedef struct {
    int body;
    ARRAY(size_t) parts; // indices into the scene's; none if `is_box`
    bool is_box;         // it stands for an animated model, and its bounds are its shape
    Box bounds;          // in the body's space
    bool has_bvh;
    Bvh bvh;
    // The latest placement is cached, since many casts come at one time.
    double placement_time; // NAN before the first
    Placement placement;
} Collider;

// A collider during one second.
typedef struct {
    Collider *collider;
    Box swept_bounds; // in world space
    double size;      // the diagonal of its bounds, in metres
    bool is_moving;
} BroadPhaseEntry;

// The colliders that exist during one second.
typedef struct {
    double start_time; // NAN while unused
    ARRAY(BroadPhaseEntry) entries;
} BroadPhase;

struct CollisionWorld {
    const Scene *scene;
    ARRAY(Collider) colliders;
    Collider **collider_of_body; // NULL for a body that has none. No body has two
    BroadPhase broad_phases[CACHED_SECONDS];
};

static bool part_collides(const Scene *scene, const MeshPart *part, AlphaMode alpha_mode) {
    bool is_rigid = part->body == LEVEL_BODY || !scene_body_instance(scene, part->body);
    return part->material.alpha_mode == alpha_mode && is_rigid && !part->is_deformed &&
           !part->is_billboard && !part->is_decal && !part->is_stand_in &&
           !scene->bodies.items[part->body].is_view_model &&
           appearance_is_declared(&part->appearance);
}

// A world with a collider for each body that has rigid parts of this alpha mode.
static CollisionWorld *create_from_parts(const Scene *scene, AlphaMode alpha_mode) {
    CollisionWorld *world = rt_alloc(1, sizeof *world);
    world->scene = scene;
    for (int i = 0; i < CACHED_SECONDS; i++)
        world->broad_phases[i].start_time = NAN;
    Collider *collider = NULL;
    for (size_t i = 0; i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        if (!part_collides(scene, part, alpha_mode))
            continue;
        if (!collider || collider->body != part->body) { // a body's rigid parts are consecutive
            PUSH(world->colliders,
                 (Collider){.body = part->body, .bounds = BOX_EMPTY, .placement_time = NAN});
            collider = &world->colliders.items[world->colliders.count - 1];
        }
        Box box = scene_part_primitive(scene, part)->bounds;
        collider->bounds =
            rt_box_union(collider->bounds, rt_box_transform(box, &part->local_transform));
        PUSH(collider->parts, i);
    }
    return world;
}

// A character's bounds take in its arms and much empty space, so its box is narrower.
static Box narrow_to_torso(Box bounds) {
    const Vec3 inset_fraction = {0.15, 0, 0.15};
    Vec3 inset = vec_mul_components(box_size(bounds), inset_fraction);
    return (Box){.min = vec_add(bounds.min, inset), .max = vec_sub(bounds.max, inset)};
}

static void add_box_colliders(CollisionWorld *world) {
    const Scene *scene = world->scene;
    EACH (instance, scene->animated_instances) {
        Box bounds = scene->bodies.items[instance->body].bounds;
        if (!body_has_entity(&scene->bodies.items[instance->body]) || box_is_empty(bounds) ||
            scene->bodies.items[instance->body].is_view_model)
            continue;
        PUSH(world->colliders, (Collider){.body = instance->body,
                                          .is_box = true,
                                          .bounds = narrow_to_torso(bounds),
                                          .placement_time = NAN});
    }
}

// No collider may be added after this.
static void index_colliders_by_body(CollisionWorld *world) {
    world->collider_of_body = rt_alloc(world->scene->bodies.count, sizeof(Collider *));
    EACH (collider, world->colliders) {
        assert(!world->collider_of_body[collider->body]);
        world->collider_of_body[collider->body] = collider;
    }
}

CollisionWorld *collision_world_create(const Scene *scene) {
    CollisionWorld *world = create_from_parts(scene, ALPHA_OPAQUE);
    add_box_colliders(world);
    index_colliders_by_body(world);
    return world;
}

CollisionWorld *collision_world_create_foliage(const Scene *scene) {
    CollisionWorld *world = create_from_parts(scene, ALPHA_CUTOUT);
    index_colliders_by_body(world);
    return world;
}

void collision_world_destroy(CollisionWorld *world) {
    if (!world)
        return;
    EACH (collider, world->colliders) {
        bvh_free(&collider->bvh);
        free(collider->parts.items);
    }
    for (int i = 0; i < CACHED_SECONDS; i++)
        free(world->broad_phases[i].entries.items);
    free(world->colliders.items);
    free(world->collider_of_body);
    free(world);
}

static void add_box_triangles(Bvh *bvh, Box box) {
    // The corners are numbered as for box_corner.
    static const int triangles[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                         {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                         {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        BvhTriangle triangle = {0};
        for (int j = 0; j < 3; j++)
            vec_to_floats(box_corner(box, triangles[i][j]), triangle.corners[j]);
        PUSH(bvh->triangles, triangle);
    }
}

// In the space of the part's body.
static void add_part_triangles(Bvh *bvh, const Scene *scene, const MeshPart *part) {
    const Primitive *primitive = scene_part_primitive(scene, part);
    bool is_mirrored = affine_determinant(&part->local_transform) < 0;
    for (size_t i = 0; i + 2 < primitive->indices.count; i += 3) {
        BvhTriangle triangle = {.is_double_sided = part->material.is_double_sided};
        for (size_t j = 0; j < 3; j++) {
            const Vertex *vertex = &primitive->vertices.items[primitive->indices.items[i + j]];
            Vec3 position =
                affine_transform_point(&part->local_transform, vec_from_floats(vertex->position));
            vec_to_floats(position, triangle.corners[is_mirrored ? 2 - j : j]);
        }
        PUSH(bvh->triangles, triangle);
    }
}

static const Bvh *get_bvh(const Scene *scene, Collider *collider) {
    if (collider->has_bvh)
        return &collider->bvh;
    if (collider->is_box)
        add_box_triangles(&collider->bvh, collider->bounds);
    EACH (part_index, collider->parts)
        add_part_triangles(&collider->bvh, scene, &scene->parts.items[*part_index]);
    bvh_build(&collider->bvh);
    collider->has_bvh = true;
    return &collider->bvh;
}

static Placement get_placement(const Scene *scene, Collider *collider, double world_time) {
    if (collider->placement_time != world_time) {
        collider->placement = scene_place_body(scene, collider->body, sample_time_at(world_time));
        collider->placement_time = world_time;
    }
    return collider->placement;
}

static Box expand_box(Box box, double margin) {
    Vec3 margins = {margin, margin, margin};
    return (Box){.min = vec_sub(box.min, margins), .max = vec_add(box.max, margins)};
}

// Y comes last, since most levels are wide and low.
static bool boxes_overlap(const Box *a, const Box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z &&
           b->min.z <= a->max.z && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

static BroadPhaseEntry make_broad_phase_entry(const Scene *scene, Collider *collider,
                                              double start_time) {
    // The middle sample is off centre, so that a steady swing is not taken for standing still.
    static const double sample_offsets[] = {0, 0.37, 1}; // seconds
    const double min_motion = 1e-6;                      // metres
    BroadPhaseEntry entry = {.collider = collider, .swept_bounds = BOX_EMPTY};
    for (size_t i = 0; i < COUNT_OF(sample_offsets); i++) {
        SampleTime time = sample_time_at(start_time + sample_offsets[i]);
        Affine to_world = scene_place_body(scene, collider->body, time).world;
        Box box = rt_box_transform(collider->bounds, &to_world);
        if (i > 0 && (vec_distance(box.min, entry.swept_bounds.min) > min_motion ||
                      vec_distance(box.max, entry.swept_bounds.max) > min_motion))
            entry.is_moving = true;
        entry.swept_bounds = rt_box_union(entry.swept_bounds, box);
        entry.size = vec_length(affine_transform_vector(&to_world, box_size(collider->bounds)));
    }
    if (entry.is_moving) { // it may go anywhere between the samples
        double margin = vec_length(box_size(entry.swept_bounds)) / 2;
        entry.swept_bounds = expand_box(entry.swept_bounds, margin);
    }
    return entry;
}

static int compare_by_collider(const void *first, const void *second) {
    const BroadPhaseEntry *a = first, *b = second;
    return (a->collider > b->collider) - (a->collider < b->collider);
}

static void build_broad_phase(const CollisionWorld *world, double start_time, BroadPhase *phase) {
    phase->start_time = start_time;
    phase->entries.count = 0;
    if (!world->colliders.count)
        return;
    BodyList bodies = {0};
    scene_list_existing_bodies(world->scene, start_time, start_time + 1, &bodies);
    EACH (body, bodies) {
        Collider *collider = world->collider_of_body[*body];
        if (collider)
            PUSH(phase->entries, make_broad_phase_entry(world->scene, collider, start_time));
    }
    free(bodies.items);
    stable_sort(phase->entries.items, phase->entries.count, sizeof(BroadPhaseEntry),
                compare_by_collider);
}

static const BroadPhase *get_broad_phase(CollisionWorld *world, double world_time) {
    double start_time = floor(world_time);
    BroadPhase *phase = &world->broad_phases[(uint64_t)(int64_t)start_time % CACHED_SECONDS];
    if (phase->start_time != start_time)
        build_broad_phase(world, start_time, phase);
    return phase;
}

static bool is_self_or_descendant(const Scene *scene, int body, int ancestor) {
    while (body != LEVEL_BODY && body != ancestor)
        body = scene->bodies.items[body].parent;
    return body == ancestor;
}

static bool bounds_contain(const Collider *collider, const Affine *to_world, Vec3 world_point) {
    Affine to_local = rt_affine_inverse(to_world);
    Vec3 point = affine_transform_point(&to_local, world_point);
    return boxes_overlap(&collider->bounds, &(Box){point, point});
}

typedef enum {
    CAST_FROM_SUBJECT, // passes through whatever the subject overlaps
    CAST_FOR_ENCLOSURE // starts anywhere, and must hit whatever that place is inside
} CastPurpose;

// Whether a cast passes through a collider because of its size and motion alone.
static bool is_ignored(const BroadPhaseEntry *entry, const CollisionQuery *query,
                       CastPurpose purpose) {
    const Collider *collider = entry->collider;
    bool is_small =
        collider->body != LEVEL_BODY && entry->size < MIN_OBSTACLE_SIZE_RATIO * query->subject_size;
    if (is_small && (entry->is_moving || collider->is_box)) // a fellow player
        return true;
    if (purpose == CAST_FOR_ENCLOSURE)
        return collider->is_box; // a character's box is mostly empty space
    if (!is_small)
        return false;
    // Something small that the subject is touching is a pickup or the like.
    Vec3 start = query->sphere_cast.from;
    Box subject_core = expand_box((Box){start, start}, query->subject_size / 4);
    return boxes_overlap(&entry->swept_bounds, &subject_core);
}

static CastHit cast_sphere(CollisionWorld *world, const CollisionQuery *query,
                           CastPurpose purpose) {
    const Scene *scene = world->scene;
    const SphereCast *cast = &query->sphere_cast;
    Box path_bounds = rt_box_union((Box){cast->from, cast->from}, (Box){cast->to, cast->to});
    Box cast_bounds = expand_box(path_bounds, cast->radius);
    const BroadPhase *phase = get_broad_phase(world, query->world_time);
    CastHit hit = {.fraction = 1, .face = HIT_FACE_NONE};
    // Backwards, so that the level comes last: it costs least when the cast is already short.
    for (size_t i = phase->entries.count; i > 0; i--) {
        const BroadPhaseEntry *entry = &phase->entries.items[i - 1];
        Collider *collider = entry->collider;
        if (!boxes_overlap(&entry->swept_bounds, &cast_bounds) ||
            is_ignored(entry, query, purpose) ||
            is_self_or_descendant(scene, collider->body, query->subject_body))
            continue;
        Placement placement = get_placement(scene, collider, query->world_time);
        if (!placement.exists)
            continue;
        bool may_be_room =
            !collider->is_box && entry->size >= MIN_ROOM_SIZE_RATIO * query->subject_size;
        if (purpose == CAST_FROM_SUBJECT && !may_be_room &&
            bounds_contain(collider, &placement.world, cast->from))
            continue;
        bvh_sphere_cast(get_bvh(scene, collider), &placement.world, cast, &hit);
    }
    return hit;
}

double collision_free_fraction(CollisionWorld *world, const CollisionQuery *query) {
    return cast_sphere(world, query, CAST_FROM_SUBJECT).fraction;
}

// Levels are seldom watertight, so six rays vote.
Enclosure collision_test_enclosure(CollisionWorld *world, CollisionQuery query) {
    // The first points up. All are a little askew, to miss the edges of boxes.
    static const Vec3 directions[] = {{0.0013, 1, 0.0007}, {-0.0013, -1, -0.0007},
                                      {1, 0.0007, 0.0013}, {-1, -0.0007, -0.0013},
                                      {0.0007, 0.0013, 1}, {-0.0007, -0.0013, -1}};
    const double ray_length = 500 * query.subject_size;
    const Vec3 point = query.sphere_cast.from;
    size_t votes[HIT_FACE_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        query.sphere_cast =
            (SphereCast){.from = point, .to = vec_add(point, vec_scale(directions[i], ray_length))};
        HitFace face = cast_sphere(world, &query, CAST_FOR_ENCLOSURE).face;
        votes[face]++;
        bool sees_open_sky = i == 0 && face == HIT_FACE_NONE;
        if (sees_open_sky || votes[HIT_FACE_FRONT] >= COUNT_OF(directions) / 2)
            return NOT_ENCLOSED;
    }
    if (votes[HIT_FACE_BACK] > votes[HIT_FACE_FRONT])
        return ENCLOSED;
    if (votes[HIT_FACE_BACK] + votes[HIT_FACE_DOUBLE_SIDED_BACK] > votes[HIT_FACE_FRONT])
        return ENCLOSED_OR_IN_ROOM;
    return NOT_ENCLOSED;
}

bool collision_has_obstacles(const CollisionWorld *world, int subject_body) {
    EACH (collider, world->colliders) {
        if (!is_self_or_descendant(world->scene, collider->body, subject_body))
            return true;
    }
    return false;
}
