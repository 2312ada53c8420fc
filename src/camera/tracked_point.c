// Places a tracked point in the world, with optional smoothing and caching.
#include "camera/tracked_point.h"

#include "camera/composition.h"
#include "camera/curve_filters.h"

static const double SMOOTHED_POINTS_PER_SECOND = 60;

enum { CACHE_ENTRY_COUNT = 1024, CACHE_ENTRIES_PER_SECOND = 120 };

typedef struct {
    bool is_used;
    SampleTime world_time;
    Placement placement;
} CachedPlacement;

// It is direct-mapped by time.
struct PlacementCache {
    Pool *pool;
    CachedPlacement *entries;
};

static Placement compute_placement(const TrackedPoint *point, SampleTime world_time) {
    Placement placement = {.world = AFFINE_IDENTITY, .exists = true};
    if (point->body >= 0)
        placement = scene_place_body(point->scene, point->body, world_time);
    placement.world.origin = affine_transform_point(&placement.world, point->centre);
    return placement;
}

static Placement unsmoothed_placement(const TrackedPoint *point, SampleTime world_time) {
    struct PlacementCache *cache = point->cache;
    if (!cache)
        return compute_placement(point, world_time);
    POOL_ENSURE_CACHE(cache->pool, cache->entries, CACHE_ENTRY_COUNT);
    const uint64_t step = (uint64_t)llround(world_time.time * CACHE_ENTRIES_PER_SECOND);
    CachedPlacement *entry = &cache->entries[step % CACHE_ENTRY_COUNT];
    if (!entry->is_used || entry->world_time.time != world_time.time ||
        entry->world_time.anchor != world_time.anchor)
        *entry = (CachedPlacement){.is_used = true,
                                   .world_time = world_time,
                                   .placement = compute_placement(point, world_time)};
    return entry->placement;
}

void tracked_point_enable_cache(Pool *pool, TrackedPoint *point) {
    if (point->cache)
        return;
    point->cache = POOL_NEW(pool, 1, struct PlacementCache);
    point->cache->pool = pool;
}

Vec3 tracked_point_unsmoothed_position(const TrackedPoint *point, SampleTime world_time) {
    return unsmoothed_placement(point, world_time).world.origin;
}

static Vec3 unsmoothed_position_at(void *point, double time) {
    return tracked_point_unsmoothed_position(point, sample_time_at(time));
}

static void bake_position(void *user, double time, double *position) {
    TrackedPoint *point = user;
    vec_store(segment_extrapolate(point->segment, time, unsmoothed_position_at, point), position);
}

TrackedPoint *tracked_point_create_fixed(Pool *pool, Vec3 position) {
    TrackedPoint *point = POOL_NEW(pool, 1, TrackedPoint);
    *point = (TrackedPoint){.body = -1, .centre = position, .extent = DEFAULT_SUBJECT_EXTENT};
    return point;
}

TrackedPoint *tracked_point_create(Pool *pool, Segment *segment, const Scene *scene, int body,
                                   double smoothing_seconds) {
    const Box bounds = scene_body_bounds(scene, body);
    const Vec3 extent =
        vec_mul_components(box_size(bounds), scene->bodies.items[body].typical_scale);
    TrackedPoint *point = POOL_NEW(pool, 1, TrackedPoint);
    *point = (TrackedPoint){.scene = scene,
                            .body = body,
                            .centre = box_centre(bounds),
                            .extent = vec_length(extent) > 0 ? extent : DEFAULT_SUBJECT_EXTENT,
                            .segment = segment};
    if (smoothing_seconds > 0) {
        const BakedCurveParams params = {.points_per_second = SMOOTHED_POINTS_PER_SECOND,
                                         .channel_count = 3,
                                         .segment = segment,
                                         .user = point,
                                         .bake_point = bake_position};
        point->smoothed_positions =
            curve_blur_within_segment(pool, baked_curve_create(pool, params), smoothing_seconds);
    }
    return point;
}

Vec3 tracked_point_position(const TrackedPoint *point, SampleTime world_time) {
    return point->smoothed_positions
               ? baked_curve_evaluate_vector(point->smoothed_positions, world_time.time)
               : tracked_point_unsmoothed_position(point, world_time);
}

Placement tracked_point_placement(const TrackedPoint *point, SampleTime world_time) {
    Placement placement = unsmoothed_placement(point, world_time);
    if (point->smoothed_positions)
        placement.world.origin = tracked_point_position(point, world_time);
    return placement;
}
