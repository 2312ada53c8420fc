// Narrows a clip's default range to the lifetime of what its camera films.
#include "shot/default_range.h"

#include "shot/automatic_camera.h"
#include "shot/subject.h"
#include "take/recorded_camera.h"

// How long a clip goes on after its subject has gone, as to show an explosion.
static const double SECONDS_AFTER_SUBJECT = 2;
// Leaving out less than this gives a note, and not a warning.
static const double MIN_WARNED_SECONDS = 0.5;

// A recorded or keyed camera, a fixed one with its own rotation, and a split screen have a picture
// of their own whether or not the subject is there.
static bool depends_on_subject(const CameraSettings *camera, const Take *take) {
    CameraType type = camera->type;
    if (type == CAMERA_AUTO) {
        const RecordedCamera recorded =
            rt_recorded_camera(take, rt_entity_camera_name(take, camera->subject));
        type = automatic_camera_type(camera->file != NULL, &recorded);
    }
    switch (type) {
    case CAMERA_FIXED:
        return isnan(camera->rotation.x);
    case CAMERA_GAME:
    case CAMERA_FILE:
    case CAMERA_PATH:
    case CAMERA_SPLIT:
        return false;
    default:
        return true;
    }
}

// -1 if there is no such entity. An unknown name is reported when the camera is built.
static int find_body_quietly(const Scene *scene, const char *name) {
    return scene_find_body(scene, name, &(Report){0});
}

// The body without which the camera has nothing to film, or -1.
static int filmed_body(const Clip *clip, const CameraSettings *camera) {
    const Scene *scene = clip->replay->scene;
    if (!depends_on_subject(camera, scene->take))
        return -1;
    if (camera->look_at.is_set && camera->type != CAMERA_MOUNTED)
        return camera->look_at.entity ? find_body_quietly(scene, camera->look_at.entity) : -1;
    if (camera->subject)
        return find_body_quietly(scene, camera->subject);
    const int recorded_subject = subject_find_body(scene, NULL);
    return recorded_subject >= 0 ? recorded_subject : subject_most_travelled_body(clip);
}

static TimeRange lifetime_with_group(const Clip *clip, int body, const json_t *group) {
    TimeRange lifetime = subject_lifetime(clip, body);
    for (size_t i = 0; i < name_list_count(group); i++) {
        int member = find_body_quietly(clip->replay->scene, name_list_at(group, i));
        if (member < 0)
            continue;
        const TimeRange member_lifetime = subject_lifetime(clip, member);
        lifetime.start = fmin(lifetime.start, member_lifetime.start);
        lifetime.end = fmax(lifetime.end, member_lifetime.end);
    }
    return lifetime;
}

// NAN if the time is left out or invalid. An invalid time is reported when the clip is laid out.
static double resolve_time_quietly(const Clip *clip, TimeReference reference) {
    double time;
    const bool is_valid =
        reference.is_set &&
        event_index_resolve_time(&clip->replay->events, reference, &time, &(Report){0});
    return is_valid ? time : NAN;
}

// A NAN, in the range or as the time, is ignored.
static void include_time(TimeRange *range, double time) {
    *range = (TimeRange){fmin(range->start, time), fmax(range->end, time)};
}

// From the first time that the shot names to the last. Both are NAN if it names none.
static TimeRange range_of_named_times(const Clip *clip, const Settings *trim_options) {
    const Settings *settings = &clip->settings;
    const TimeReference ends[] = {settings->from, settings->to, trim_options->from,
                                  trim_options->to};
    const SettingList lists[] = {settings->ramps, settings->slow_motion, settings->hit_stop,
                                 settings->bullet_time};
    TimeRange named = {NAN, NAN};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        include_time(&named, resolve_time_quietly(clip, ends[i]));
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < setting_list_count(lists[list]); i++) {
            TimedItem item = {0};
            setting_list_read_item(lists[list], i, &item);
            include_time(&named, resolve_time_quietly(clip, item.at));
        }
    }
    return named;
}

// `time` is when the body appears, if `is_start`, and otherwise when it is gone.
static void warn_left_out(const Clip *clip, int body, bool is_start, double time,
                          double left_out_seconds, Report *report) {
    if (!(left_out_seconds > 0) ||
        !clip_is_first_time_for_key(clip, NULL, "warn left out %d %d", body, is_start))
        return;
    rt_notify(report, left_out_seconds < MIN_WARNED_SECONDS ? NOTE_INFO : NOTE_WARNING,
              "\"%s\" %s at %.3f s, so the replay's %s %.3f s are left out; to keep them, give %s",
              clip->replay->scene->bodies.items[body].name, is_start ? "appears" : "is gone", time,
              is_start ? "first" : "last", left_out_seconds,
              is_start ? "--from start" : "--to end");
}

static TimeRange range_for_camera(const Clip *clip, const CameraSettings *camera,
                                  const Settings *trim_options, Report *report) {
    const Settings *settings = &clip->settings;
    const TimeRange whole = {rt_take_start(clip->replay->take), rt_take_end(clip->replay->take)};
    int body = filmed_body(clip, camera);
    const bool films_entity = body > LEVEL_BODY; // it is neither absent (-1) nor the level
    TimeRange lifetime = films_entity ? lifetime_with_group(clip, body, camera->group) : whole;
    if (lifetime.start >= lifetime.end ||
        (lifetime.start == whole.start && lifetime.end == whole.end))
        return whole;
    TimeRange range = {lifetime.start, fmin(lifetime.end + SECONDS_AFTER_SUBJECT, whole.end)};
    TimeRange named = range_of_named_times(clip, trim_options);
    double from = fmax(resolve_time_quietly(clip, settings->from),
                       resolve_time_quietly(clip, trim_options->from));
    double to = fmin(resolve_time_quietly(clip, settings->to),
                     resolve_time_quietly(clip, trim_options->to));
    // A side is not trimmed to the subject's lifetime if the shot sets its `from` or `to`, if the
    // shot names a time beyond it, or if trimming it would leave nothing to play.
    if (settings->from.is_set || named.start < range.start || to == range.start)
        range.start = whole.start;
    if (settings->to.is_set || named.end > range.end || from == range.end)
        range.end = whole.end;
    warn_left_out(clip, body, true, lifetime.start, range.start - whole.start, report);
    warn_left_out(clip, body, false, lifetime.end, whole.end - range.end, report);
    return range;
}

TimeRange clip_default_range(const Shot *shot, const Clip *clip, const Settings *trim_options,
                             Report *report) {
    if (!shot->variation_count)
        return range_for_camera(clip, &clip->settings.camera, trim_options, report);
    // Variations are the settings that make the second film of a comparison. That film shows the
    // same instants as the first, whatever its camera, so the range is found without them.
    json_t *merged = shot_merge_clip_without_variations(shot, clip->index);
    const Settings settings = settings_from_json(merged);
    const TimeRange range = range_for_camera(clip, &settings.camera, trim_options, &(Report){0});
    json_decref(merged);
    return range;
}
