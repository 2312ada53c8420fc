#include "camera/prepared_shot.h"

#include "shot/subject.h"

// Whether any camera so far has chosen the subject of this clip's replay.
static bool *has_chosen_subject(const Clip *clip) {
    return result_cache_get(clip->result_cache, clip_cache_key(clip, NULL, "chose subject"),
                            (CachedResultType){.size = sizeof(bool)}, NULL);
}

// Whether what a clip's camera chooses has not been said already.
static bool is_news(const Clip *clip) {
    static const char *const paths[] = {"camera", NULL};
    const bool *has_chosen = has_chosen_subject(clip);
    return !*has_chosen && result_cache_is_first_use(
                               clip->result_cache, clip_cache_key(clip, paths, "announced camera"));
}

// Overlays and trails need one even if the camera does not.
static int subject_of(Camera *camera) {
    const CameraContext *crew = camera_crew(camera);
    const Settings *settings = &crew->clip->settings;
    int body = crew->subject                          ? crew->subject->body
               : crew->focus && crew->focus->body > 0 ? crew->focus->body
                                                      : crew_named_subject(crew);
    bool is_needed = settings->overlays.speed_unit || json_is_true(settings->overlays.name_tags) ||
                     json_is_true(settings->trails.entities);
    return body < 0 && is_needed ? subject_most_active_body(crew->clip) : body;
}

bool prepared_shot_init(PreparedShot *shoot, ReplayCache *reels, const Shot *shot, Report *report) {
    *shoot = (PreparedShot){0};
    Timeline *timeline = &shoot->timeline;
    if (!timeline_build(timeline, shot, reels, report))
        return false;
    shoot->clips = rt_alloc(timeline->clips.count, sizeof(PreparedClip));
    for (size_t i = 0; i < timeline->clips.count; i++) {
        const Clip *clip = &timeline->clips.items[i];
        PreparedClip *setup = &shoot->clips[i];
        setup->camera = camera_create(clip, timeline->output.picture_size, is_news(clip), report);
        if (!setup->camera)
            return timeline_fail_in_clip(shot, clip->index, report);
        *has_chosen_subject(clip) |= camera_crew(setup->camera)->has_chosen;
        setup->subject_body = subject_of(setup->camera);
        if (!decorations_for_clip(&setup->dressing, clip, setup->subject_body, report))
            return timeline_fail_in_clip(shot, clip->index, report);
        if (i > 0 && clip[-1].blends_into_next)
            setup->blend = blend_create(setup[-1].camera, setup->camera);
    }
    return true;
}

void prepared_shot_free(PreparedShot *shoot) {
    for (size_t i = 0; shoot->clips && i < shoot->timeline.clips.count; i++)
        camera_destroy(shoot->clips[i].camera);
    free(shoot->clips);
    timeline_free(&shoot->timeline);
}

static FilmInstant timing_of(const PreparedShot *shoot, int64_t frame, double offset) {
    const Clip *clip = timeline_clip_at_frame(&shoot->timeline, frame);
    double film_time = timeline_film_time(&shoot->timeline, frame),
           seconds = clip_seconds(clip, film_time);
    return (FilmInstant){film_time + offset,
                         seconds + offset,
                         {clip_world_time(clip, seconds + offset), clip_world_time(clip, seconds)}};
}

SampleTime prepared_shot_moment(const PreparedShot *shoot, int64_t frame, double offset) {
    return timing_of(shoot, frame, offset).moment;
}

const PreparedClip *prepared_shot_clip(const PreparedShot *shoot, int64_t frame) {
    return &shoot->clips[timeline_clip_at_frame(&shoot->timeline, frame) -
                         shoot->timeline.clips.items];
}

CameraState prepared_clip_evaluate(const PreparedClip *setup, FilmInstant timing) {
    return setup->blend ? blend_frame(setup->blend, timing)
                        : camera_evaluate(setup->camera, timing);
}

CameraState prepared_shot_evaluate(const PreparedShot *shoot, int64_t frame, double offset) {
    return prepared_shot_evaluate_view(shoot, frame, offset, 0);
}

CameraState prepared_shot_evaluate_view(const PreparedShot *shoot, int64_t frame, double offset,
                                        int view) {
    FilmInstant timing = timing_of(shoot, frame, offset);
    timing.view_index = view;
    return prepared_clip_evaluate(prepared_shot_clip(shoot, frame), timing);
}

// To a hundredth of a pixel or so.
static bool look_alike(CameraState a, CameraState b) {
    const double least = 1e-5;
    return vec_distance(a.view.position, b.view.position) <=
               least * vec_distance(a.view.position, a.focus) &&
           vec_length(rt_quat_to_rotation_vector(
               quat_mul(quat_inverse(a.view.rotation), b.view.rotation))) < least &&
           hypot(a.optics.shift.x - b.optics.shift.x, a.optics.shift.y - b.optics.shift.y) < least;
}

ScreenPartition prepared_shot_partition(const PreparedShot *shoot, int64_t frame) {
    const PreparedClip *setup = prepared_shot_clip(shoot, frame);
    FilmInstant timing = timing_of(shoot, frame, 0);
    ScreenPartition division =
        setup->blend ? blend_divide(setup->blend, timing) : camera_partition(setup->camera, timing);
    CameraState framings[MAX_SPLIT_VIEWS];
    for (int i = 0; division.cell_count > 1 && i < division.cell_count; i++) {
        framings[i] = prepared_shot_evaluate_view(shoot, frame, 0, division.cells[i].view_index);
        for (int j = i; j-- > 0;) {
            if (look_alike(framings[i], framings[j]))
                division.cells[i].view_index = division.cells[j].view_index;
        }
    }
    return division;
}

PreparedShot shoot_at_size(const PreparedShot *shoot, ImageSize size) {
    PreparedShot resized = *shoot;
    timeline_resize(&resized.timeline, size);
    return resized;
}
