#include "shot/subject.h"

#include "take/cameras.h"
#include "take/props.h"

int subject_named(const Scene *scene, const char *name) {
    Take *take = scene->take;
    int track = rt_take_find(take, KIND_ENTITY, name);
    if (track < 0)
        track = rt_take_find(take, KIND_ENTITY, rt_props_text(rt_take_header(take), "subject"));
    int focus = track < 0 ? rt_recorded_camera(take, rt_camera_of(take, name)).focus : -1;
    if (focus >= 0) {
        Rows rows = rt_take_rows(take, focus, rt_take_start(take), rt_take_start(take));
        if (rows.count && rt_take_referent(take, KIND_ENTITY, rows.first[FOCUS_SUBJECT]))
            track = (int)rows.first[FOCUS_SUBJECT];
    }
    return track >= 0 ? scene->body_of_track[track] : -1;
}

int subject_busiest(const Clip *clip) {
    bool is_new;
    int *body =
        memo_get(clip->reel->memo, rt_format("busiest"), (MemoType){.size = sizeof *body}, &is_new);
    if (is_new)
        *body = scene_busiest(clip->reel->scene);
    return *body;
}

static void widen_life(void *user, int track, const double *row) {
    (void)track;
    TimeRange *life = user;
    if (row_flags(row) & FLAG_GONE) {
        life->end = fmin(life->end, row[ROW_TIME]);
        return;
    }
    life->start = fmin(life->start, row[ROW_TIME]);
    life->end = INFINITY;
}

static TimeRange life_of_track(Take *take, int track) {
    TimeRange whole = {rt_take_start(take), rt_take_end(take)};
    if (rt_sample_entity(take, track, moment_at(whole.start)).exists &&
        rt_sample_entity(take, track, moment_at(whole.end)).exists)
        return whole;
    TimeRange life = {.start = INFINITY, .end = -INFINITY};
    rt_take_visit(take, track, widen_life, &life);
    return life;
}

TimeRange subject_life(const Clip *clip, int body) {
    const Scene *scene = clip->reel->scene;
    bool is_new;
    TimeRange *life = memo_get(clip->reel->memo, rt_format("life %d", body),
                               (MemoType){.size = sizeof *life}, &is_new);
    if (!is_new)
        return *life;
    *life = (TimeRange){rt_take_start(scene->take), rt_take_end(scene->take)};
    for (; body > LEVEL_BODY; body = scene->bodies.items[body].parent) {
        const Body *own = &scene->bodies.items[body];
        if (own->is_node)
            continue;
        TimeRange own_life = life_of_track(scene->take, own->track);
        *life = (TimeRange){fmax(life->start, own_life.start), fmin(life->end, own_life.end)};
    }
    return *life;
}

Front subject_front(const Clip *clip, int body) {
    bool is_new;
    Front *front = memo_get(clip->reel->memo, rt_format("front %d", body),
                            (MemoType){.size = sizeof *front}, &is_new);
    if (is_new)
        *front = front_find(clip->reel->scene, body, subject_life(clip, body));
    return *front;
}

double subject_largest_size(const Clip *clip) {
    const Scene *scene = clip->reel->scene;
    bool is_new;
    double *size = memo_get(clip->reel->memo, rt_format("largest size"),
                            (MemoType){.size = sizeof *size}, &is_new);
    for (int body = 1; is_new && body < (int)scene->bodies.count; body++) {
        if (body_is_free(&scene->bodies.items[body]))
            *size = fmax(*size, scene_size(scene, body));
    }
    return *size > 0 ? *size : vec_length(box_size(scene->bodies.items[LEVEL_BODY].bounds));
}
