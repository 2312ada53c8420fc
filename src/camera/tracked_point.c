#include "camera/tracked_point.h"

#include "camera/composition.h"
#include "camera/curve_filters.h"

enum { REMEMBERED = 1024, REMEMBERED_RATE = 120 };

struct Recollection {
    bool is_used;
    SampleTime moment;
    Placement placement;
};

struct MarkCache {
    Pool *pool;
    struct Recollection *slots;
};

static Placement place_afresh(const TrackedPoint *mark, SampleTime moment) {
    Placement placement = {AFFINE_IDENTITY, true};
    if (mark->body >= 0)
        placement = scene_place_body(mark->scene, mark->body, moment);
    placement.world.origin = affine_transform_point(&placement.world, mark->centre);
    return placement;
}

static Placement place_exactly(const TrackedPoint *mark, SampleTime moment) {
    struct MarkCache *cache = mark->cache;
    if (!cache)
        return place_afresh(mark, moment);
    POOL_CACHE(cache->pool, cache->slots, REMEMBERED);
    struct Recollection *slot =
        &cache->slots[(uint64_t)llround(moment.time * REMEMBERED_RATE) % REMEMBERED];
    if (!slot->is_used || slot->moment.time != moment.time || slot->moment.anchor != moment.anchor)
        *slot = (struct Recollection){true, moment, place_afresh(mark, moment)};
    return slot->placement;
}

void mark_remember(Pool *pool, TrackedPoint *mark) {
    if (mark->cache)
        return;
    mark->cache = POOL_NEW(pool, 1, struct MarkCache);
    mark->cache->pool = pool;
}

Vec3 mark_exactly(const TrackedPoint *mark, SampleTime moment) {
    return place_exactly(mark, moment).world.origin;
}

static Vec3 centre_at(void *mark, double time) {
    return mark_exactly(mark, sample_time_at(time));
}

static void sample_centre(void *user, double time, double *point) {
    const TrackedPoint *mark = user;
    vec_store(spell_extrapolate(mark->spell, time, centre_at, user), point);
}

TrackedPoint *mark_of_place(Pool *pool, Segment *spell, Vec3 place) {
    TrackedPoint *mark = POOL_NEW(pool, 1, TrackedPoint);
    *mark = (TrackedPoint){NULL, -1, place, DEFAULT_SUBJECT_EXTENT, spell};
    return mark;
}

TrackedPoint *mark_of_body(Pool *pool, Segment *spell, const Scene *scene, int body,
                           double smoothing) {
    Box bounds = scene_body_bounds(scene, body);
    TrackedPoint *mark = mark_of_place(pool, spell, box_centre(bounds));
    mark->scene = scene;
    mark->body = body;
    Vec3 extent = vec_mul_components(box_size(bounds), scene->bodies.items[body].typical_scale);
    if (vec_length(extent) > 0)
        mark->extent = extent;
    if (smoothing > 0) {
        BakedCurveParams plan = {60, 3, .spell = spell, .user = mark, .sample = sample_centre};
        mark->smoothed = filter_smooth(pool, grid_create(pool, plan), smoothing);
    }
    return mark;
}

Vec3 mark_at(const TrackedPoint *mark, SampleTime moment) {
    if (!mark->smoothed)
        return mark_exactly(mark, moment);
    double point[GRID_MAX_WIDTH];
    grid_sample(mark->smoothed, moment.time, point);
    return vec_load(point);
}

Placement mark_place(const TrackedPoint *mark, SampleTime moment) {
    Placement placement = place_exactly(mark, moment);
    if (mark->smoothed)
        placement.world.origin = mark_at(mark, moment);
    return placement;
}

double mark_half_height(const TrackedPoint *mark, double coverage, double aspect) {
    return half_height_for_coverage(mark->extent, coverage, aspect);
}
