#include "camera/points.h"

#include "take/props.h"

static InterestPoint own_point(const Crew *crew, size_t number) {
    InterestPoint point = {0};
    rt_list_item(crew->clip->settings.interest.points, number, &point);
    return point;
}

static bool check_point(Crew *crew, InterestPoint point) {
    if (!point.entity && isnan(point.pos.x))
        return rt_fail(crew->report, "it needs an entity or a pos");
    if (point.outer < point.inner)
        return rt_fail(crew->report, "outer is %g, which is less than inner, %g", point.outer,
                       point.inner);
    return !point.entity || scene_find(crew->scene, point.entity, crew->report) >= 0 ||
           rt_fail_in(crew->report, "entity");
}

bool points_check(Crew *crew) {
    for (size_t i = 0; i < rt_list_size(crew->clip->settings.interest.points); i++) {
        if (!check_point(crew, own_point(crew, i)))
            return rt_fail_in(crew->report, "interest.points[%zu]", i);
    }
    return true;
}

static InterestPoint filled_in(InterestPoint point, const InterestSettings *usual) {
    point.outer = given_or(point.outer, 3 * point.inner);
    point.pull = given_or(point.pull, usual->pull);
    point.zoom = given_or(point.zoom, usual->zoom);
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
    const Scene *scene = clip->reel->scene;
    bool is_new;
    RecordedPoints *points = memo_get(clip->memo, clip_key(clip, NULL, "points of interest"),
                                      (MemoType){sizeof *points, release_points}, &is_new);
    for (int body = 1; is_new && body < (int)scene->bodies.count; body++) {
        const Definition *entity =
            rt_take_referent(scene->take, KIND_ENTITY, scene->bodies.items[body].track);
        if (!entity)
            continue;
        InterestPoint point = {.inner = rt_props_number(&entity->props, "interest.inner", 0),
                               .outer = rt_props_number(&entity->props, "interest.outer", NAN),
                               .importance =
                                   rt_props_number(&entity->props, "interest.importance", 1),
                               .pull = NAN,
                               .zoom = NAN};
        if (point.inner > 0 || point.outer > 0)
            PUSH(*points, (RecordedPoint){.body = body, .point = point});
    }
    return points;
}

void points_visit(Crew *crew, void (*visit)(void *user, Mark *mark, InterestPoint point),
                  void *user) {
    const InterestSettings *settings = &crew->clip->settings.interest;
    const Scene *scene = crew->scene;
    for (size_t i = 0; i < rt_list_size(settings->points); i++) {
        InterestPoint point = own_point(crew, i);
        visit(user, crew_aim(crew, (Aim){true, point.entity, point.pos}, "entity"),
              filled_in(point, settings));
    }
    if (!settings->recorded)
        return;
    const RecordedPoints *points = recorded_points(crew->clip);
    EACH (recorded, *points)
        visit(user, mark_of_body(&crew->pool, &crew->spell, scene, recorded->body, 0),
              filled_in(recorded->point, settings));
}
