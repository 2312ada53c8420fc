// Resolves a camera's subject and targets, reads the game's camera, and converts between clocks.
#include "camera/context.h"

#include <assert.h>

#include "shot/subject.h"

static const double DEFAULT_HEIGHT_PER_DISTANCE = 0.25;
// Even a camera that is straight overhead is slightly behind its focus, so that it has a heading.
static const double MIN_DISTANCE_PER_HEIGHT = 1e-4;

// ---- What to film

TrackedPoint *context_track_body(CameraContext *context, int body) {
    return tracked_point_create(&context->pool, &context->segment, context->scene, body,
                                context->settings.smoothing_seconds);
}

int context_named_subject(const CameraContext *context) {
    return subject_find_body(context->scene, context->settings.subject);
}

TrackedPoint *context_require_subject(CameraContext *context) {
    if (context->subject)
        return context->subject;
    const Scene *scene = context->scene;
    const int named_body = context_named_subject(context);
    const int body = named_body >= 0 ? named_body : subject_most_travelled_body(context->clip);
    if (body < 0) {
        rt_fail(context->report,
                "the replay has no entity to aim at; use a fixed camera with pos and rot");
        return NULL;
    }
    const char *name = scene->bodies.items[body].name;
    context->has_chosen_subject = !context->settings.subject;
    if (context->reports_choices && context->has_chosen_subject)
        rt_note(context->report, "following \"%s\", %s", name,
                named_body >= 0 ? "the recording's subject" : "the entity that moves most");
    if (context->settings.type != CAMERA_GAME)
        context->recorded =
            rt_recorded_camera(scene->take, rt_entity_camera_name(scene->take, name));
    context->subject = context_track_body(context, body);
    return context->subject;
}

TrackedPoint *context_track_entity(CameraContext *context, const char *name,
                                   const char *setting_key) {
    const int body = scene_find_body(context->scene, name, context->report);
    if (body < 0) {
        rt_fail_in(context->report, "%s", setting_key);
        return NULL;
    }
    return context_track_body(context, body);
}

TrackedPoint *context_track_target(CameraContext *context, EntityOrPoint target,
                                   const char *setting_key) {
    if (!target.is_set)
        return context_require_subject(context);
    if (target.entity)
        return context_track_entity(context, target.entity, setting_key);
    return tracked_point_create_fixed(&context->pool, target.point);
}

void context_cut_on_teleports(CameraContext *context, const TrackedPoint *point) {
    if (point->body < 0)
        return;
    segment_watch_body(&context->segment, context->scene, point->body);
    const double spawn_time = subject_lifetime(context->clip, point->body).start;
    if (isfinite(spawn_time) && spawn_time > rt_take_start(context->scene->take))
        segment_add_cut(&context->segment, spawn_time);
}

// A point of NULL is an earlier failure.
static bool set_focus(CameraContext *context, TrackedPoint *point) {
    if (!point)
        return false;
    context->focus = point;
    context_cut_on_teleports(context, point);
    return true;
}

bool context_focus_on_look_at(CameraContext *context) {
    return set_focus(context, context_track_target(context, context->settings.look_at, "look_at"));
}

bool context_focus_on_subject(CameraContext *context) {
    return set_focus(context, context_require_subject(context));
}

Quat context_front_rotation(const CameraContext *context, int body) {
    const ForwardAxis front = subject_forward_axis(context->clip, body);
    if (front.name && clip_is_first_time_for_key(context->clip, NULL, "reported front %d", body))
        rt_note(context->report, "\"%s\" travels along its own %s, so that is taken as its front",
                context->scene->bodies.items[body].name, front.name);
    return front.rotation;
}

// The horizontal distance at which the focus has the coverage that the shot asks for.
static double distance_for_coverage(const CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    const double length =
        half_height_for_coverage(context->focus->extent, settings->coverage, context->aspect) /
        fov_tangents(context->fov_degrees, context->aspect).y;
    if (isnan(settings->height))
        return length / hypot(1, DEFAULT_HEIGHT_PER_DISTANCE);
    // However high the camera is, the distance is at least a tenth of that length.
    return sqrt(fmax(length * length - settings->height * settings->height, length * length / 100));
}

Vec3 context_compute_arm(const CameraContext *context, double default_sizes) {
    assert(context->focus);
    const CameraSettings *settings = &context->settings;
    const double distance =
        isnan(settings->coverage)
            ? number_or(settings->distance, default_sizes * tracked_point_size(context->focus))
            : distance_for_coverage(context);
    const double height = number_or(settings->height, DEFAULT_HEIGHT_PER_DISTANCE * distance);
    return (Vec3){0, height, -fmax(distance, MIN_DISTANCE_PER_HEIGHT * fabs(height))};
}

// ---- The game's own camera

int context_recorded_view_track(const CameraContext *context) {
    const RecordedCamera *recorded = &context->recorded;
    return recorded->unshaken_track >= 0 ? recorded->unshaken_track : recorded->shaken_track;
}

int context_focus_row_body(const CameraContext *context, const double *row, int column) {
    if (!row || !rt_take_definition(context->scene->take, KIND_ENTITY, row[column]))
        return -1;
    return context->scene->body_of_track[(int)row[column]];
}

bool context_recording_is_orthographic(const CameraContext *context, Vec3 *to_camera) {
    Take *take = context->scene->take;
    const int track = context_recorded_view_track(context);
    const SampleTime start = sample_time_at(rt_take_start(take));
    const bool is_orthographic = track >= 0 && rt_sample_ortho_height(take, track, start) > 0;
    if (is_orthographic) {
        const Quat rotation = quat_normalize(rt_sample_camera(take, track, start).rotation);
        *to_camera = quat_rotate(rotation, (Vec3){0, 0, 1});
    }
    return is_orthographic;
}

bool context_has_rig_ticks(const CameraContext *context) {
    Take *take = context->scene->take;
    const int track = context->recorded.rig_track;
    const double start = rt_take_start(take);
    return track >= 0 && rt_take_rows(take, track, start, start).count > 0;
}

// ---- Time

CameraTime context_time_from_world(CameraContext *context, double world_time) {
    return (CameraTime){.world = sample_time_at(segment_clamp(&context->segment, world_time))};
}

// A camera that is being blended out of goes on past its clip's end, in the next clip's world time.
static double world_time_at(const Clip *clip, double clip_seconds) {
    const double length = clip->time_map.length_seconds;
    if (clip_seconds > length && clip->blends_into_next)
        return clip_world_time(clip + 1, clip_seconds - length);
    return clip_world_time(clip, clip_seconds);
}

CameraTime context_time_from_clip(CameraContext *context, double clip_seconds) {
    CameraTime time = context_time_from_world(context, world_time_at(context->clip, clip_seconds));
    time.clip_seconds = clip_seconds;
    return time;
}

CameraTime context_seek(CameraContext *context, double clip_seconds) {
    segment_seek(&context->segment, world_time_at(context->clip, clip_seconds));
    return context_time_from_clip(context, clip_seconds);
}
