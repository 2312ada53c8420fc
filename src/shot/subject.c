// Finds a replay's subject, and facts about a body that all clips of the replay share.
#include "shot/subject.h"

#include "take/decode.h"
#include "take/recorded_camera.h"

// The entity that a recorded camera follows at the take's start, or -1.
static int first_focus_entity(Take *take, const char *camera_name) {
    const int focus_track = rt_recorded_camera(take, camera_name).focus_track;
    if (focus_track < 0)
        return -1;
    const RowSpan rows = rt_take_rows(take, focus_track, rt_take_start(take), rt_take_start(take));
    if (!rows.count || !rt_take_definition(take, KIND_ENTITY, rows.first[FOCUS_SUBJECT]))
        return -1;
    return (int)rows.first[FOCUS_SUBJECT];
}

int subject_find_body(const Scene *scene, const char *name) {
    Take *take = scene->take;
    int track = rt_take_find(take, KIND_ENTITY, name);
    if (track < 0)
        track =
            rt_take_find(take, KIND_ENTITY, rt_recording_properties(rt_take_header(take)).subject);
    if (track < 0)
        track = first_focus_entity(take, rt_entity_camera_name(take, name));
    return track >= 0 ? scene->body_of_track[track] : -1;
}

// A result about one body, in the replay's cache, as result_cache_lookup gives it.
static void *cached_body_result(const Clip *clip, const char *name, int body, size_t size,
                                bool *is_new) {
    char key[64];
    snprintf(key, sizeof key, "%s %d", name, body);
    return result_cache_lookup(clip->replay->result_cache, key, (CachedResultType){.size = size},
                               is_new);
}

int subject_most_travelled_body(const Clip *clip) {
    bool is_new;
    int *body = result_cache_lookup(clip->replay->result_cache, "most travelled body",
                                    (CachedResultType){.size = sizeof *body}, &is_new);
    if (is_new)
        *body = scene_find_most_travelled_body(clip->replay->scene);
    return *body;
}

static void extend_lifetime(void *user, int track, const double *row) {
    (void)track;
    TimeRange *lifetime = user;
    if (row_flags(row) & ROW_FLAG_GONE) {
        lifetime->end = fmin(lifetime->end, row[ROW_TIME]);
        return;
    }
    lifetime->start = fmin(lifetime->start, row[ROW_TIME]);
    lifetime->end = INFINITY;
}

static TimeRange entity_lifetime(Take *take, int track) {
    const TimeRange whole = {rt_take_start(take), rt_take_end(take)};
    if (rt_sample_entity(take, track, sample_time_at(whole.start)).exists &&
        rt_sample_entity(take, track, sample_time_at(whole.end)).exists)
        return whole;
    TimeRange lifetime = {.start = INFINITY, .end = -INFINITY};
    rt_take_visit_rows(take, track, extend_lifetime, &lifetime);
    return lifetime;
}

// A body exists only while all of its ancestors do.
static TimeRange body_lifetime(const Scene *scene, int body) {
    TimeRange lifetime = {rt_take_start(scene->take), rt_take_end(scene->take)};
    for (int index = body; index > LEVEL_BODY; index = scene->bodies.items[index].parent) {
        const Body *ancestor = &scene->bodies.items[index];
        if (ancestor->is_model_node)
            continue;
        const TimeRange limit = entity_lifetime(scene->take, ancestor->track);
        lifetime.start = fmax(lifetime.start, limit.start);
        lifetime.end = fmin(lifetime.end, limit.end);
    }
    return lifetime;
}

TimeRange subject_lifetime(const Clip *clip, int body) {
    bool is_new;
    TimeRange *lifetime = cached_body_result(clip, "lifetime", body, sizeof *lifetime, &is_new);
    if (is_new)
        *lifetime = body_lifetime(clip->replay->scene, body);
    return *lifetime;
}

ForwardAxis subject_forward_axis(const Clip *clip, int body) {
    bool is_new;
    ForwardAxis *axis = cached_body_result(clip, "forward axis", body, sizeof *axis, &is_new);
    if (is_new)
        *axis = forward_axis_detect(clip->replay->scene, body, subject_lifetime(clip, body));
    return *axis;
}

static double largest_size(const Scene *scene) {
    double size = 0;
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (body_is_root_entity(&scene->bodies.items[body]))
            size = fmax(size, scene_body_size(scene, body));
    }
    return size > 0 ? size : vec_length(box_size(scene->bodies.items[LEVEL_BODY].bounds));
}

double subject_largest_size(const Clip *clip) {
    bool is_new;
    double *size = result_cache_lookup(clip->replay->result_cache, "largest size",
                                       (CachedResultType){.size = sizeof *size}, &is_new);
    if (is_new)
        *size = largest_size(clip->replay->scene);
    return *size;
}
