#include "camera/shoot.h"

#include "shot/subject.h"

// Whether any camera so far has chosen the subject of this clip's replay.
static bool *has_chosen_subject(const Clip *clip) {
    return memo_get(clip->memo, clip_key(clip, NULL, "chose subject"),
                    (MemoType){.size = sizeof(bool)}, NULL);
}

// Whether what a clip's camera chooses has not been said already.
static bool is_news(const Clip *clip) {
    static const char *const paths[] = {"camera", NULL};
    const bool *has_chosen = has_chosen_subject(clip);
    return !*has_chosen && memo_is_first(clip->memo, clip_key(clip, paths, "announced camera"));
}

// Overlays and trails need one even if the camera does not.
static int subject_of(Camera *camera) {
    const Crew *crew = camera_crew(camera);
    const Settings *settings = &crew->clip->settings;
    int body = crew->subject                          ? crew->subject->body
               : crew->focus && crew->focus->body > 0 ? crew->focus->body
                                                      : crew_named_subject(crew);
    bool is_needed = settings->overlays.speed || json_is_true(settings->overlays.tags) ||
                     json_is_true(settings->trails.entities);
    return body < 0 && is_needed ? subject_busiest(crew->clip) : body;
}

bool shoot_prepare(Shoot *shoot, Reels *reels, const Shot *shot, Report *report) {
    *shoot = (Shoot){0};
    Timeline *timeline = &shoot->timeline;
    if (!timeline_build(timeline, shot, reels, report))
        return false;
    shoot->setups = rt_alloc(timeline->clips.count, sizeof(Setup));
    for (size_t i = 0; i < timeline->clips.count; i++) {
        const Clip *clip = &timeline->clips.items[i];
        Setup *setup = &shoot->setups[i];
        setup->camera = camera_create(clip, timeline->output.picture, is_news(clip), report);
        if (!setup->camera)
            return timeline_fail_in_clip(shot, clip->number, report);
        *has_chosen_subject(clip) |= camera_crew(setup->camera)->has_chosen;
        setup->subject = subject_of(setup->camera);
        if (!dressing_get(&setup->dressing, clip, setup->subject, report))
            return timeline_fail_in_clip(shot, clip->number, report);
        if (i > 0 && clip[-1].blends_out)
            setup->blend = blend_create(setup[-1].camera, setup->camera);
    }
    return true;
}

void shoot_free(Shoot *shoot) {
    for (size_t i = 0; shoot->setups && i < shoot->timeline.clips.count; i++)
        camera_destroy(shoot->setups[i].camera);
    free(shoot->setups);
    timeline_free(&shoot->timeline);
}

static Timing timing_of(const Shoot *shoot, int64_t frame, double offset) {
    const Clip *clip = timeline_clip(&shoot->timeline, frame);
    double film_time = timeline_film_time(&shoot->timeline, frame),
           seconds = clip_seconds(clip, film_time);
    return (Timing){film_time + offset,
                    seconds + offset,
                    {clip_world_time(clip, seconds + offset), clip_world_time(clip, seconds)}};
}

Moment shoot_moment(const Shoot *shoot, int64_t frame, double offset) {
    return timing_of(shoot, frame, offset).moment;
}

const Setup *shoot_setup(const Shoot *shoot, int64_t frame) {
    return &shoot->setups[timeline_clip(&shoot->timeline, frame) - shoot->timeline.clips.items];
}

Framing setup_framing(const Setup *setup, Timing timing) {
    return setup->blend ? blend_frame(setup->blend, timing) : camera_frame(setup->camera, timing);
}

Framing shoot_framing(const Shoot *shoot, int64_t frame, double offset) {
    return shoot_view(shoot, frame, offset, 0);
}

Framing shoot_view(const Shoot *shoot, int64_t frame, double offset, int view) {
    Timing timing = timing_of(shoot, frame, offset);
    timing.view = view;
    return setup_framing(shoot_setup(shoot, frame), timing);
}

// To a hundredth of a pixel or so.
static bool look_alike(Framing a, Framing b) {
    const double least = 1e-5;
    return vec_distance(a.view.position, b.view.position) <=
               least * vec_distance(a.view.position, a.focus) &&
           vec_length(rt_turn_from_quat(quat_mul(quat_inverse(a.view.rotation), b.view.rotation))) <
               least &&
           hypot(a.optics.shift.x - b.optics.shift.x, a.optics.shift.y - b.optics.shift.y) < least;
}

Division shoot_division(const Shoot *shoot, int64_t frame) {
    const Setup *setup = shoot_setup(shoot, frame);
    Timing timing = timing_of(shoot, frame, 0);
    Division division =
        setup->blend ? blend_divide(setup->blend, timing) : camera_divide(setup->camera, timing);
    Framing framings[MOST_CELLS];
    for (int i = 0; division.count > 1 && i < division.count; i++) {
        framings[i] = shoot_view(shoot, frame, 0, division.cells[i].view);
        for (int j = i; j-- > 0;) {
            if (look_alike(framings[i], framings[j]))
                division.cells[i].view = division.cells[j].view;
        }
    }
    return division;
}

Shoot shoot_at_size(const Shoot *shoot, Size size) {
    Shoot resized = *shoot;
    timeline_resize(&resized.timeline, size);
    return resized;
}
