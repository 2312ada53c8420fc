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
    int *body = memo_get(clip->memo, clip_key(clip, NULL, "busiest"),
                         (MemoType){.size = sizeof *body}, &is_new);
    if (is_new)
        *body = scene_busiest(clip->reel->scene);
    return *body;
}
