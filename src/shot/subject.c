#include "shot/subject.h"

#include "take/properties.h"
#include "take/recorded_camera.h"

int subject_find_body(const Scene *scene, const char *name) {
    Take *take = scene->take;
    int track = rt_take_find(take, KIND_ENTITY, name);
    if (track < 0)
        track = rt_take_find(take, KIND_ENTITY,
                             rt_properties_get_text(rt_take_header(take), "subject"));
    int focus =
        track < 0 ? rt_recorded_camera(take, rt_entity_camera_name(take, name)).focus_track : -1;
    if (focus >= 0) {
        RowSpan rows = rt_take_rows(take, focus, rt_take_start(take), rt_take_start(take));
        if (rows.count && rt_take_definition(take, KIND_ENTITY, rows.first[FOCUS_SUBJECT]))
            track = (int)rows.first[FOCUS_SUBJECT];
    }
    return track >= 0 ? scene->body_of_track[track] : -1;
}

int subject_most_active_body(const Clip *clip) {
    bool is_new;
    int *body = result_cache_get(clip->replay->result_cache, rt_format("busiest"),
                                 (CachedResultType){.size = sizeof *body}, &is_new);
    if (is_new)
        *body = scene_find_most_travelled_body(clip->replay->scene);
    return *body;
}

static void widen_life(void *user, int track, const double *row) {
    (void)track;
    TimeRange *life = user;
    if (row_flags(row) & ROW_FLAG_GONE) {
        life->end = fmin(life->end, row[ROW_TIME]);
        return;
    }
    life->start = fmin(life->start, row[ROW_TIME]);
    life->end = INFINITY;
}

static TimeRange life_of_track(Take *take, int track) {
    TimeRange whole = {rt_take_start(take), rt_take_end(take)};
    if (rt_sample_entity(take, track, sample_time_at(whole.start)).exists &&
        rt_sample_entity(take, track, sample_time_at(whole.end)).exists)
        return whole;
    TimeRange life = {.start = INFINITY, .end = -INFINITY};
    rt_take_visit_rows(take, track, widen_life, &life);
    return life;
}

TimeRange subject_lifetime(const Clip *clip, int body) {
    const Scene *scene = clip->replay->scene;
    bool is_new;
    TimeRange *life = result_cache_get(clip->replay->result_cache, rt_format("life %d", body),
                                       (CachedResultType){.size = sizeof *life}, &is_new);
    if (!is_new)
        return *life;
    *life = (TimeRange){rt_take_start(scene->take), rt_take_end(scene->take)};
    for (; body > LEVEL_BODY; body = scene->bodies.items[body].parent) {
        const Body *own = &scene->bodies.items[body];
        if (own->is_model_node)
            continue;
        TimeRange own_life = life_of_track(scene->take, own->track);
        *life = (TimeRange){fmax(life->start, own_life.start), fmin(life->end, own_life.end)};
    }
    return *life;
}

ForwardAxis subject_forward_axis(const Clip *clip, int body) {
    bool is_new;
    ForwardAxis *front = result_cache_get(clip->replay->result_cache, rt_format("front %d", body),
                                          (CachedResultType){.size = sizeof *front}, &is_new);
    if (is_new)
        *front = forward_axis_detect(clip->replay->scene, body, subject_lifetime(clip, body));
    return *front;
}

double subject_largest_size(const Clip *clip) {
    const Scene *scene = clip->replay->scene;
    bool is_new;
    double *size = result_cache_get(clip->replay->result_cache, rt_format("largest size"),
                                    (CachedResultType){.size = sizeof *size}, &is_new);
    for (int body = 1; is_new && body < (int)scene->bodies.count; body++) {
        if (body_is_root_entity(&scene->bodies.items[body]))
            *size = fmax(*size, scene_body_size(scene, body));
    }
    return *size > 0 ? *size : vec_length(box_size(scene->bodies.items[LEVEL_BODY].bounds));
}
