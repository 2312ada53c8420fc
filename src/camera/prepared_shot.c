// Builds a shot's timeline, gives each clip its camera, and turns frame numbers into instants.
#include "camera/prepared_shot.h"

#include <assert.h>

#include "camera/blend.h"
#include "camera/camera_internal.h"
#include "shot/subject.h"

// Views that differ by less than this, which is about a hundredth of a pixel, count as the same.
static const double SAME_VIEW_TOLERANCE = 1e-5;

// A flag that says whether any camera so far has chosen a subject in this clip's replay.
static bool *has_chosen_subject_flag(const Clip *clip) {
    return clip_cached_result(clip, (CachedResultType){.size = sizeof(bool)}, NULL, 0,
                              "chose subject");
}

// A camera reports what it chooses, unless an earlier clip's camera has reported the same.
static bool should_report_choices(const Clip *clip) {
    return !*has_chosen_subject_flag(clip) &&
           clip_is_first_time_for_key(clip, "camera", "reported camera");
}

// Overlays and trails may need a subject even if the camera does not.
static int find_subject_body(const CameraContext *context) {
    if (context->subject)
        return context->subject->body;
    if (context->focus && context->focus->body > LEVEL_BODY)
        return context->focus->body;
    const int named_body = context_named_subject(context);
    const Settings *settings = &context->clip->settings;
    const bool is_needed = settings->overlays.speed_unit ||
                           json_is_true(settings->overlays.name_tags) ||
                           json_is_true(settings->trails.entities);
    return named_body < 0 && is_needed ? subject_most_travelled_body(context->clip) : named_body;
}

static bool prepare_clip(PreparedShot *prepared, size_t index, Report *report) {
    const Timeline *timeline = &prepared->timeline;
    const Clip *clip = &timeline->clips.items[index];
    PreparedClip *result = &prepared->clips[index];
    result->camera =
        camera_create(clip, timeline->output.picture_size, should_report_choices(clip), report);
    if (!result->camera)
        return false;
    const CameraContext *context = camera_context(result->camera);
    *has_chosen_subject_flag(clip) |= context->has_chosen_subject;
    result->subject_body = find_subject_body(context);
    if (!decorations_for_clip(&result->decorations, clip, result->subject_body, report))
        return false;
    if (index > 0 && timeline->clips.items[index - 1].blends_into_next)
        result->blend = blend_create(prepared->clips[index - 1].camera, result->camera);
    return true;
}

bool prepared_shot_init(PreparedShot *prepared, ReplayCache *replays, const Shot *shot,
                        Report *report) {
    *prepared = (PreparedShot){0};
    Timeline *timeline = &prepared->timeline;
    if (!timeline_build(timeline, shot, replays, report))
        return false;
    prepared->clips = rt_alloc(timeline->clips.count, sizeof *prepared->clips);
    prepared->owner_count = rt_alloc(1, sizeof *prepared->owner_count);
    *prepared->owner_count = 1;
    for (size_t i = 0; i < timeline->clips.count; i++) {
        if (!prepare_clip(prepared, i, report)) {
            timeline_fail_in_clip(shot, timeline->clips.items[i].index, report);
            prepared_shot_free(prepared);
            return false;
        }
    }
    return true;
}

void prepared_shot_init_shared(PreparedShot *prepared, const PreparedShot *source) {
    assert(source->owner_count && *source->owner_count > 0);
    *prepared = *source;
    ++*prepared->owner_count;
}

void prepared_shot_free(PreparedShot *prepared) {
    if (!prepared->owner_count)
        return;
    --*prepared->owner_count;
    if (*prepared->owner_count == 0) {
        for (size_t i = 0; i < prepared->timeline.clips.count; i++)
            camera_destroy(prepared->clips[i].camera);
        free(prepared->clips);
        free(prepared->owner_count);
        timeline_free(&prepared->timeline);
    }
    *prepared = (PreparedShot){0};
}

static FilmInstant instant_at(const PreparedShot *prepared, int64_t frame, double offset_seconds) {
    const Clip *clip = timeline_clip_at_frame(&prepared->timeline, frame);
    const double film_time = timeline_film_time(&prepared->timeline, frame);
    const double seconds = clip_seconds(clip, film_time);
    return (FilmInstant){.film_time = film_time + offset_seconds,
                         .clip_seconds = seconds + offset_seconds,
                         .world_time = {.time = clip_world_time(clip, seconds + offset_seconds),
                                        .anchor = clip_world_time(clip, seconds)}};
}

SampleTime prepared_shot_world_time(const PreparedShot *prepared, int64_t frame,
                                    double offset_seconds) {
    return instant_at(prepared, frame, offset_seconds).world_time;
}

const PreparedClip *prepared_shot_clip(const PreparedShot *prepared, int64_t frame) {
    const Timeline *timeline = &prepared->timeline;
    return &prepared->clips[timeline_clip_at_frame(timeline, frame) - timeline->clips.items];
}

CameraState prepared_clip_evaluate(const PreparedClip *clip, FilmInstant instant) {
    return clip->blend ? blend_evaluate(clip->blend, instant)
                       : camera_evaluate(clip->camera, instant);
}

CameraState prepared_shot_evaluate(const PreparedShot *prepared, int64_t frame,
                                   double offset_seconds) {
    return prepared_shot_evaluate_view(prepared, frame, offset_seconds, 0);
}

CameraState prepared_shot_evaluate_view(const PreparedShot *prepared, int64_t frame,
                                        double offset_seconds, int view_index) {
    FilmInstant instant = instant_at(prepared, frame, offset_seconds);
    instant.view_index = view_index;
    CameraState state = prepared_clip_evaluate(prepared_shot_clip(prepared, frame), instant);
    if (prepared->timeline.output.is_panorama) // the viewer chooses where to look
        state.view.rotation = quat_heading(state.view.rotation);
    return state;
}

static bool are_same_view(const CameraState *a, const CameraState *b) {
    const double focus_distance = vec_distance(a->view.position, a->focus);
    const Quat turn = quat_mul(quat_inverse(a->view.rotation), b->view.rotation);
    const double shift_distance =
        hypot(a->optics.shift.x - b->optics.shift.x, a->optics.shift.y - b->optics.shift.y);
    return vec_distance(a->view.position, b->view.position) <=
               SAME_VIEW_TOLERANCE * focus_distance &&
           vec_length(rt_quat_to_rotation_vector(turn)) < SAME_VIEW_TOLERANCE &&
           shift_distance < SAME_VIEW_TOLERANCE;
}

ScreenPartition prepared_shot_partition(const PreparedShot *prepared, int64_t frame) {
    const PreparedClip *clip = prepared_shot_clip(prepared, frame);
    const FilmInstant instant = instant_at(prepared, frame, 0);
    ScreenPartition partition = clip->blend ? blend_partition(clip->blend, instant)
                                            : camera_partition(clip->camera, instant);
    if (partition.cell_count == 1)
        return partition;
    CameraState states[MAX_SPLIT_VIEWS];
    for (int i = 0; i < partition.cell_count; i++) {
        states[i] = prepared_shot_evaluate_view(prepared, frame, 0, partition.cells[i].view_index);
        for (int earlier = i - 1; earlier >= 0; earlier--) {
            if (are_same_view(&states[i], &states[earlier]))
                partition.cells[i].view_index = partition.cells[earlier].view_index;
        }
    }
    return partition;
}
