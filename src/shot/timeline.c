#include "shot/timeline.h"

// Times are shown to the millisecond, so one copied from a message may be this far outside.
static const double RANGE_SLACK = 0.0005;
static const double MAX_FRAMES = 1e9;

static int64_t frames_in(double film_seconds, Rate fps) {
    return (int64_t)ceil(fmin(film_seconds * fps.numerator / fps.denominator, MAX_FRAMES) - 1e-6);
}

bool timeline_fail_in_clip(const Shot *shot, size_t clip, Report *report) {
    if (shot->clips)
        rt_fail_in(report, "clips[%zu]", clip);
    if (shot->path)
        rt_fail_in(report, "%s", shot->path);
    return false;
}

bool timeline_check_time(double time, double replay_start, double replay_end, Report *report) {
    return (time >= replay_start - RANGE_SLACK && time <= replay_end + RANGE_SLACK) ||
           rt_fail(report, "%.15g s is outside the replay, which runs from %.3f s to %.3f s", time,
                   replay_start, replay_end);
}

static bool resolve_time(const Timeline *timeline, const char *key, double otherwise, double *time,
                         Report *report) {
    if (isnan(*time))
        *time = otherwise;
    return timeline_check_time(*time, timeline->replay_start, timeline->replay_end, report) ||
           rt_fail_in(report, "%s", key);
}

// Sets the clip's start and rate, and gives its film length. `keep` is the world time to show.
static bool map_clip(const Timeline *timeline, Clip *clip, const double keep[2], double *length,
                     Report *report) {
    Settings *settings = &clip->settings;
    if (!resolve_time(timeline, "from", timeline->replay_start, &settings->from, report) ||
        !resolve_time(timeline, "to", timeline->replay_end, &settings->to, report))
        return false;
    double span = settings->to - settings->from;
    if (span == 0 && isnan(settings->duration))
        return rt_fail(report,
                       "from and to are both %g s, so there is nothing to play; set a "
                       "duration to hold that instant",
                       settings->from);
    clip->rate =
        isnan(settings->duration) ? copysign(settings->speed, span) : span / settings->duration;
    clip->world_start = clamp(settings->from, keep[0], keep[1]);
    double kept = clamp(settings->to, keep[0], keep[1]) - clip->world_start;
    if (isnan(settings->duration))
        *length = kept / clip->rate;
    else if (span != 0)
        *length = settings->duration * (kept / span);
    else
        *length = clip->world_start == settings->from ? settings->duration : 0;
    return true;
}

// With clips of its own, a shot is trimmed by a `from` or `to` that is set from outside.
static double trim_time(const Shot *shot, const char *key, double otherwise) {
    const json_t *time = shot->clips ? json_object_get(shot->overrides, key) : NULL;
    return time ? json_number_value(time) : otherwise;
}

bool timeline_build(Timeline *timeline, const Shot *shot, double replay_start, double replay_end,
                    Report *report) {
    *timeline = (Timeline){.replay_start = replay_start, .replay_end = replay_end};
    const double keep[2] = {trim_time(shot, "from", -INFINITY), trim_time(shot, "to", INFINITY)};
    double film_time = 0;
    for (size_t number = 0; keep[0] <= keep[1] && number < shot_clip_count(shot); number++) {
        Clip clip = {settings_initial(), shot_merge_clip(shot, number), number, film_time};
        double length = 0;
        bool valid = rt_schema_read(settings_table, clip.json, &clip.settings, report) &&
                     map_clip(timeline, &clip, keep, &length, report);
        if (valid && length > 0) {
            timeline->output = clip.settings.output;
            clip.first_frame = frames_in(film_time, timeline->output.fps);
            film_time += length;
            timeline->frame_count = frames_in(film_time, timeline->output.fps);
            PUSH(timeline->clips, clip);
        } else {
            json_decref(clip.json);
        }
        if (!valid)
            return timeline_fail_in_clip(shot, number, report);
    }
    if (!timeline->clips.count)
        return rt_fail(report, "no clip plays anything from %g s to %g s",
                       fmax(keep[0], replay_start), fmin(keep[1], replay_end));
    if (timeline->frame_count < 1 || (double)timeline->frame_count >= MAX_FRAMES)
        return rt_fail(report, "the film is %g s long, which makes %s", film_time,
                       timeline->frame_count < 1 ? "no frames" : "too many frames");
    return true;
}

void timeline_free(Timeline *timeline) {
    EACH (clip, timeline->clips)
        json_decref(clip->json);
    free(timeline->clips.items);
    *timeline = (Timeline){0};
}

double timeline_film_time(const Timeline *timeline, int64_t frame) {
    return (double)(frame * timeline->output.fps.denominator) / timeline->output.fps.numerator;
}

const Clip *timeline_clip(const Timeline *timeline, int64_t frame) {
    const Clip *clip = &timeline->clips.items[timeline->clips.count - 1];
    while (clip > timeline->clips.items && clip->first_frame > frame)
        clip--;
    return clip;
}

double timeline_world_time(const Timeline *timeline, const Clip *clip, double film_time) {
    return clamp(clip->world_start + clip->rate * (film_time - clip->film_start),
                 timeline->replay_start, timeline->replay_end);
}
