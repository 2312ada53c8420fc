#include "shot/default_range.h"

#include "shot/subject.h"
#include "take/recorded_camera.h"

static const double AFTERMATH = 2; // seconds shown after the subject has gone, as for its explosion
static const double NOTICEABLE = 0.5; // seconds; leaving out less is only noted

// A recorded or keyed camera, a tripod that does not pan and a split screen have a picture of their
// own whether or not the subject is there.
static bool depends_on_subject(const CameraSettings *camera, const Take *take) {
    switch (camera->type) {
    case CAMERA_AUTO: {
        RecordedCamera recorded =
            rt_recorded_camera(take, rt_entity_camera_name(take, camera->subject));
        return !camera->file && recorded.unshaken_track < 0 && recorded.shaken_track < 0;
    }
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

// The body without which the camera has nothing to film, or -1.
static int filmed_body(const Clip *clip, const CameraSettings *camera) {
    const Scene *scene = clip->replay->scene;
    if (!depends_on_subject(camera, scene->take))
        return -1;
    if (camera->look_at.is_set && camera->type != CAMERA_MOUNTED)
        return camera->look_at.entity ? scene_find_body(scene, camera->look_at.entity, &(Report){0})
                                      : -1;
    if (camera->subject)
        return scene_find_body(scene, camera->subject, &(Report){0});
    int named = subject_find_body(scene, NULL);
    return named >= 0 ? named : subject_most_active_body(clip);
}

static TimeRange life_with_group(const Clip *clip, int body, const json_t *group) {
    TimeRange life = subject_lifetime(clip, body);
    for (size_t i = 0; i < name_list_count(group); i++) {
        int member = scene_find_body(clip->replay->scene, name_list_at(group, i), &(Report){0});
        TimeRange own = member >= 0 ? subject_lifetime(clip, member) : life;
        life = (TimeRange){fmin(life.start, own.start), fmax(life.end, own.end)};
    }
    return life;
}

// NAN if it is left out, or wrong. A wrong one is reported later.
static double time_of(const Clip *clip, TimeReference when) {
    double time;
    return when.is_set && event_index_resolve_time(&clip->replay->events, when, &time, &(Report){0})
               ? time
               : NAN;
}

static void include_time(TimeRange *range, double time) {
    *range = (TimeRange){fmin(range->start, time), fmax(range->end, time)};
}

// From the first time that the shot names to the last. Both are NAN if it names none.
static TimeRange named_times(const Clip *clip, const Settings *outside) {
    const Settings *settings = &clip->settings;
    const TimeReference ends[] = {settings->from, settings->to, outside->from, outside->to};
    const SettingList lists[] = {settings->ramps, settings->slow_motion, settings->hit_stop,
                                 settings->bullet_time};
    TimeRange named = {NAN, NAN};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        include_time(&named, time_of(clip, ends[i]));
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < setting_list_count(lists[list]); i++) {
            TimedItem beat = {0};
            setting_list_read_item(lists[list], i, &beat);
            include_time(&named, time_of(clip, beat.at));
        }
    }
    return named;
}

static void warn_left_out(const Clip *clip, int body, bool is_start, double time, double left_out,
                          Report *report) {
    if (left_out > 0 &&
        result_cache_is_first_use(clip->result_cache,
                                  clip_cache_key(clip, NULL, "told %d %d", body, is_start)))
        rt_notify(
            report, left_out < NOTICEABLE ? NOTE_INFO : NOTE_WARNING,
            "\"%s\" %s at %.3f s, so the replay's %s %.3f s are left out; to keep them, give %s",
            clip->replay->scene->bodies.items[body].name, is_start ? "appears" : "is gone", time,
            is_start ? "first" : "last", left_out, is_start ? "--from start" : "--to end");
}

static TimeRange range_for_camera(const Clip *clip, const CameraSettings *camera,
                                  const Settings *outside, Report *report) {
    const Settings *settings = &clip->settings;
    const TimeRange whole = {rt_take_start(clip->replay->take), rt_take_end(clip->replay->take)};
    int body = filmed_body(clip, camera);
    TimeRange life = body > 0 ? life_with_group(clip, body, camera->group) : whole;
    if (life.start >= life.end || (life.start == whole.start && life.end == whole.end))
        return whole;
    TimeRange range = {life.start, fmin(life.end + AFTERMATH, whole.end)};
    TimeRange named = named_times(clip, outside);
    double from = fmax(time_of(clip, settings->from), time_of(clip, outside->from));
    double to = fmin(time_of(clip, settings->to), time_of(clip, outside->to));
    // A `to` at the very start, or a `from` at the very end, would leave nothing to play.
    if (settings->from.is_set || named.start < range.start || to == range.start)
        range.start = whole.start;
    if (settings->to.is_set || named.end > range.end || from == range.end)
        range.end = whole.end;
    warn_left_out(clip, body, true, life.start, range.start - whole.start, report);
    warn_left_out(clip, body, false, life.end, whole.end - range.end, report);
    return range;
}

TimeRange clip_default_range(const Shot *shot, const Clip *clip, const Settings *outside,
                             Report *report) {
    if (!shot->variation_count)
        return range_for_camera(clip, &clip->settings.camera, outside, report);
    // The second film of a comparison shows the same instants as the first, whatever its camera.
    Shot first = *shot;
    first.layers.count -= first.variation_count;
    first.variation_count = 0;
    json_t *merged = shot_merge_clip(&first, clip->index);
    Settings settings = settings_defaults();
    settings_read_json(shot_settings, merged, &settings, &(Report){0});
    TimeRange range = range_for_camera(clip, &settings.camera, outside, &(Report){0});
    json_decref(merged);
    return range;
}
