#include "camera/shoot.h"

bool shoot_prepare(Shoot *shoot, const Scene *scene, const Shot *shot, Report *report) {
    *shoot = (Shoot){scene};
    Timeline *timeline = &shoot->timeline;
    if (!timeline_build(timeline, shot, rt_take_start(scene->take), rt_take_end(scene->take),
                        report))
        return false;
    shoot->cameras = rt_alloc(timeline->clips.count, sizeof(Camera *));
    for (size_t i = 0; i < timeline->clips.count; i++) {
        const Clip *clip = &timeline->clips.items[i];
        const json_t *own = json_object_get(clip->json, "camera");
        const json_t *previous = i ? json_object_get(clip[-1].json, "camera") : NULL;
        bool is_new = i == 0 || (own != previous && !json_equal(own, previous));
        shoot->cameras[i] = camera_create(scene, clip, is_new, report);
        if (!shoot->cameras[i])
            return timeline_fail_in_clip(shot, clip->number, report);
    }
    return true;
}

void shoot_free(Shoot *shoot) {
    for (size_t i = 0; shoot->cameras && i < shoot->timeline.clips.count; i++)
        camera_destroy(shoot->cameras[i]);
    free(shoot->cameras);
    timeline_free(&shoot->timeline);
}

Moment shoot_moment(const Shoot *shoot, int64_t frame, double offset) {
    const Timeline *timeline = &shoot->timeline;
    const Clip *clip = timeline_clip(timeline, frame);
    double film_time = timeline_film_time(timeline, frame);
    return (Moment){timeline_world_time(timeline, clip, film_time + offset),
                    timeline_world_time(timeline, clip, film_time)};
}

Framing shoot_framing(const Shoot *shoot, int64_t frame, double offset) {
    const Clip *clip = timeline_clip(&shoot->timeline, frame);
    return camera_frame(shoot->cameras[clip - shoot->timeline.clips.items],
                        shoot_moment(shoot, frame, offset));
}
