#include "camera/interest_points.h"

#include "take/properties.h"

static InterestPoint own_point(const CameraContext *crew, size_t number) {
    InterestPoint point = {0};
    setting_list_read_item(crew->clip->settings.interest.points, number, &point);
    return point;
}

static bool check_point(CameraContext *crew, InterestPoint point) {
    if (!point.entity && isnan(point.position.x))
        return rt_fail(crew->report, "it needs an entity or a pos");
    if (point.outer_radius < point.inner_radius)
        return rt_fail(crew->report, "outer is %g, which is less than inner, %g",
                       point.outer_radius, point.inner_radius);
    return !point.entity || scene_find_body(crew->scene, point.entity, crew->report) >= 0 ||
           rt_fail_in(crew->report, "entity");
}

bool points_check(CameraContext *crew) {
    for (size_t i = 0; i < setting_list_count(crew->clip->settings.interest.points); i++) {
        if (!check_point(crew, own_point(crew, i)))
            return rt_fail_in(crew->report, "interest.points[%zu]", i);
    }
    return true;
}

static InterestPoint filled_in(InterestPoint point, const InterestSettings *usual) {
    point.outer_radius = number_or(point.outer_radius, 3 * point.inner_radius);
    point.pull = number_or(point.pull, usual->pull);
    point.zoom = number_or(point.zoom, usual->zoom);
    return point;
}

typedef struct {
    int body;
    InterestPoint point;
} RecordedPoint;

typedef ARRAY(RecordedPoint) RecordedPoints;

static void release_points(void *points) {
    free(((RecordedPoints *)points)->items);
}

static const RecordedPoints *recorded_points(const Clip *clip) {
    const Scene *scene = clip->replay->scene;
    bool is_new;
    RecordedPoints *points =
        result_cache_get(clip->result_cache, clip_cache_key(clip, NULL, "points of interest"),
                         (CachedResultType){sizeof *points, release_points}, &is_new);
    for (int body = 1; is_new && body < (int)scene->bodies.count; body++) {
        const Definition *entity =
            rt_take_definition(scene->take, KIND_ENTITY, scene->bodies.items[body].track);
        if (!entity)
            continue;
        InterestPoint point = {
            .inner_radius = rt_properties_get_number(&entity->properties, "interest.inner", 0),
            .outer_radius = rt_properties_get_number(&entity->properties, "interest.outer", NAN),
            .importance = rt_properties_get_number(&entity->properties, "interest.importance", 1),
            .pull = NAN,
            .zoom = NAN};
        if (point.inner_radius > 0 || point.outer_radius > 0)
            PUSH(*points, (RecordedPoint){.body = body, .point = point});
    }
    return points;
}

void points_visit(CameraContext *crew,
                  void (*visit)(void *user, TrackedPoint *mark, InterestPoint point), void *user) {
    const InterestSettings *settings = &crew->clip->settings.interest;
    const Scene *scene = crew->scene;
    for (size_t i = 0; i < setting_list_count(settings->points); i++) {
        InterestPoint point = own_point(crew, i);
        visit(user, crew_aim(crew, (EntityOrPoint){true, point.entity, point.position}, "entity"),
              filled_in(point, settings));
    }
    if (!settings->uses_recorded_points)
        return;
    const RecordedPoints *points = recorded_points(crew->clip);
    EACH (recorded, *points)
        visit(user, mark_of_body(&crew->pool, &crew->spell, scene, recorded->body, 0),
              filled_in(recorded->point, settings));
}
