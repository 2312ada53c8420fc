// Reads points of interest from a clip's settings and from its replay's entities.
#include "camera/interest_points.h"

#include <assert.h>

#include "take/decode.h"

static const double DEFAULT_OUTER_PER_INNER_RADIUS = 3;

typedef struct {
    int body;
    InterestPoint settings;
} RecordedInterestPoint;

typedef ARRAY(RecordedInterestPoint) RecordedInterestPoints;

static InterestPoint read_shot_point(const InterestSettings *settings, size_t index) {
    InterestPoint point = {0};
    setting_list_read_item(settings->points, index, &point);
    return point;
}

static bool validate_point(const CameraContext *context, InterestPoint point) {
    if (!point.entity && isnan(point.position.x))
        return rt_fail(context->report, "it needs an entity or a pos");
    if (point.outer_radius < point.inner_radius)
        return rt_fail(context->report, "outer is %g, which is less than inner, %g",
                       point.outer_radius, point.inner_radius);
    if (point.entity && scene_find_body(context->scene, point.entity, context->report) < 0)
        return rt_fail_in(context->report, "entity");
    return true;
}

bool interest_points_validate(const CameraContext *context) {
    const InterestSettings *settings = &context->clip->settings.interest;
    for (size_t i = 0; i < setting_list_count(settings->points); i++) {
        if (!validate_point(context, read_shot_point(settings, i)))
            return rt_fail_in(context->report, "interest.points[%zu]", i);
    }
    return true;
}

static void add_recorded_point(RecordedInterestPoints *points, const Scene *scene, int body) {
    const Definition *entity =
        rt_take_definition(scene->take, KIND_ENTITY, scene->bodies.items[body].track);
    // Few entities have a radius, and decoding them all would slow the director's many trial shots.
    if (!entity || !(rt_properties_has(&entity->properties, "interest.inner") ||
                     rt_properties_has(&entity->properties, "interest.outer")))
        return;
    const EntityProperties properties = rt_entity_properties(&entity->properties);
    const InterestPoint point = {.inner_radius = properties.interest.inner_radius,
                                 .outer_radius = properties.interest.outer_radius,
                                 .importance = properties.interest.importance,
                                 .pull = NAN,
                                 .zoom = NAN};
    if (point.inner_radius > 0 || point.outer_radius > 0)
        PUSH(*points, (RecordedInterestPoint){.body = body, .settings = point});
}

static void recorded_points_free(void *result) {
    RecordedInterestPoints *points = result;
    free(points->items);
}

static const RecordedInterestPoints *recorded_points(const Clip *clip) {
    const CachedResultType type = {.size = sizeof(RecordedInterestPoints),
                                   .release = recorded_points_free};
    bool is_new;
    RecordedInterestPoints *points =
        clip_cached_result(clip, type, &is_new, 0, "points of interest");
    if (is_new) {
        const Scene *scene = clip->replay->scene;
        for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++)
            add_recorded_point(points, scene, body);
    }
    return points;
}

static void add_point(TrackedInterestPoints *points, TrackedPoint *tracked, InterestPoint point,
                      const InterestSettings *defaults) {
    assert(tracked);
    point.outer_radius =
        number_or(point.outer_radius, DEFAULT_OUTER_PER_INNER_RADIUS * point.inner_radius);
    point.pull = number_or(point.pull, defaults->pull);
    point.zoom = number_or(point.zoom, defaults->zoom);
    PUSH(*points, (TrackedInterestPoint){.tracked = tracked, .settings = point});
}

TrackedInterestPoints interest_points_track(CameraContext *context) {
    const InterestSettings *settings = &context->clip->settings.interest;
    TrackedInterestPoints points = {0};
    for (size_t i = 0; i < setting_list_count(settings->points); i++) {
        const InterestPoint point = read_shot_point(settings, i);
        const EntityOrPoint target = {
            .is_set = true, .entity = point.entity, .point = point.position};
        add_point(&points, context_track_target(context, target, "entity"), point, settings);
    }
    if (settings->uses_recorded_points) {
        const RecordedInterestPoints *recorded = recorded_points(context->clip);
        EACH (point, *recorded) {
            TrackedPoint *tracked = tracked_point_create(&context->pool, &context->segment,
                                                         context->scene, point->body, NO_SMOOTHING);
            add_point(&points, tracked, point->settings, settings);
        }
    }
    pool_adopt(&context->pool, points.items);
    return points;
}
