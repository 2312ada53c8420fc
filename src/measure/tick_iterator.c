#include "measure/tick_iterator.h"

#include "base/statistics.h"
#include "shot/subject.h"

// Samples that are further apart are keyframes and not ticks, unless the game declares such a rate.
static const double MAX_TICK_SECONDS = 1.0 / 19;
// A sample within this many usual intervals of a tick is the next tick.
static const double MAX_INTERVAL_RATIO = 1.5;
// A longer gap between samples is filled with generated ticks. A shorter one is a hitch.
static const double MAX_HITCH_SECONDS = 0.5;
// Samples that are closer than the usual interval divided by this count as one tick.
static const double DUPLICATE_DIVISOR = 20;
static const double TIME_TOLERANCE = 1e-7;

// ---- The recording's tick rate

// The usual interval between a track's samples, or NAN if it has too few. It reads runs of samples
// at several times through the take. Time stamps are often rounded, so the result is the mean of
// the intervals that are near the median.
static double estimate_interval(Take *take, int track) {
    enum { RUN_COUNT = 16, RUN_LENGTH = 48, MIN_INTERVALS = 3 };
    const double start = rt_take_start(take);
    const double end = rt_take_end(take);
    WeightedValues intervals = {0};
    double last_time_read = -INFINITY;
    for (int run = 0; track >= 0 && run < RUN_COUNT; run++) {
        const double time = fmax(start + (end - start) * run / RUN_COUNT, last_time_read);
        const RowSpan rows = rt_take_rows(take, track, time, time + 1);
        const size_t first = rt_rows_count_until(rows, time);
        for (size_t i = first > 0 ? first : 1; i < rows.count && i < first + RUN_LENGTH; i++) {
            last_time_read = rows_at(rows, i)[ROW_TIME];
            const double interval = last_time_read - rows_at(rows, i - 1)[ROW_TIME];
            PUSH(intervals, (WeightedValue){.value = interval, .weight = 1});
        }
    }
    const double median_interval = weighted_quantile(&intervals, 0.5);
    double sum = 0;
    double count = 0;
    EACH (interval, intervals) {
        if (fabs(interval->value - median_interval) < 0.4 * median_interval) {
            sum += interval->value;
            count++;
        }
    }
    free(intervals.items);
    return intervals.count >= MIN_INTERVALS ? sum / count : NAN;
}

// Takes the ticks from `track`, if it is sampled often enough.
static bool try_tick_track(TickIterator *iterator, Take *take, int track) {
    const double interval = estimate_interval(take, track);
    // The test is negated so that an interval of NAN is rejected.
    if (!(interval <= fmax(MAX_TICK_SECONDS, MAX_INTERVAL_RATIO * iterator->usual_interval)))
        return false;
    iterator->tick_track = track;
    iterator->usual_interval = interval;
    return true;
}

// Prefers the recorded camera, then the subject, and then the rate that the game declares.
static void choose_tick_track(TickIterator *iterator, const Camera *camera) {
    const Clip *clip = camera_clip(camera);
    const Scene *scene = clip->replay->scene;
    const RecordedCamera *recorded = camera_recording(camera);
    iterator->tick_track = -1;
    iterator->usual_interval = 1 / clamp(recorded->shake.tick_rate, 1, 1000);
    if (try_tick_track(iterator, scene->take, recorded->unshaken_track) ||
        try_tick_track(iterator, scene->take, recorded->shaken_track))
        return;
    int body = subject_find_body(scene, camera_settings(camera)->subject);
    if (body <= LEVEL_BODY)
        body = subject_most_travelled_body(clip);
    if (body > LEVEL_BODY)
        try_tick_track(iterator, scene->take, scene->bodies.items[body].track);
}

// ---- Stepping through a clip

static bool plays_in_real_time(const Clip *clip) {
    const TimeEffects *effects = &clip->time_effects;
    if (effects->ramps.count > 0 || effects->slow_motion.count > 0 || effects->hit_stop.count > 0 ||
        effects->bullet_time.count > 0 || clip->settings.waver.amount != 0)
        return false;
    const double world_seconds = clip->time_map.to - clip->time_map.from;
    return fabs(world_seconds - clip->time_map.length_seconds) < TIME_TOLERANCE;
}

// The times of the samples on each side of an instant. Each is infinite if there is no such sample.
typedef struct {
    double at_or_before, after;
} NeighbourSamples;

static NeighbourSamples neighbour_samples(const TickIterator *iterator, const Clip *clip,
                                          double world_time) {
    NeighbourSamples samples = {.at_or_before = -INFINITY, .after = INFINITY};
    if (iterator->tick_track < 0)
        return samples;
    const RowSpan rows =
        rt_take_rows(clip->replay->take, iterator->tick_track, world_time, world_time);
    const size_t next = rt_rows_count_until(rows, world_time);
    if (next > 0)
        samples.at_or_before = rows_at(rows, next - 1)[ROW_TIME];
    if (next < rows.count)
        samples.after = rows_at(rows, next)[ROW_TIME];
    return samples;
}

// These two are for a clip that plays in real time.
static double clip_start_world_time(const Clip *clip) {
    return clip->time_map.from + clip->trimmed_seconds;
}

static double clip_end_world_time(const Clip *clip) {
    return clip_start_world_time(clip) + clip->length_seconds;
}

// A real-time clip's first tick is its first sample, if that comes soon, and otherwise its start.
static double first_tick_world_time(TickIterator *iterator, const Clip *clip) {
    const double start = clip_start_world_time(clip);
    const double sample = neighbour_samples(iterator, clip, start - TIME_TOLERANCE).after;
    const bool is_sample_usable = sample - start < MAX_INTERVAL_RATIO * iterator->usual_interval &&
                                  sample <= clip_end_world_time(clip);
    iterator->last_recorded_time = is_sample_usable ? sample : start;
    iterator->generated_count = 0;
    return iterator->last_recorded_time;
}

// Returns a time after the clip's end if it has no more ticks.
static double next_tick_world_time(TickIterator *iterator, const Clip *clip) {
    const double interval = iterator->usual_interval;
    const double current = iterator->instant.world_time.time;
    const NeighbourSamples samples =
        neighbour_samples(iterator, clip, current + interval / DUPLICATE_DIVISOR);
    const bool is_next_recorded = samples.after - current < MAX_INTERVAL_RATIO * interval ||
                                  samples.after - samples.at_or_before <= MAX_HITCH_SECONDS;
    if (!is_next_recorded) {
        iterator->generated_count++;
        return iterator->last_recorded_time + (double)iterator->generated_count * interval;
    }
    iterator->last_recorded_time = samples.after;
    iterator->generated_count = 0;
    return samples.after <= clip_end_world_time(clip) ? samples.after : INFINITY;
}

// Returns false if the clip has no more ticks. The instant at which two clips meet belongs to the
// later clip.
static bool step_in_clip(TickIterator *iterator, const Clip *clip, bool is_last_clip) {
    const bool is_first_tick = iterator->ticks_in_clip == 0;
    double world_time = NAN;
    double clip_seconds;
    if (iterator->is_real_time) {
        world_time = is_first_tick ? first_tick_world_time(iterator, clip)
                                   : next_tick_world_time(iterator, clip);
        clip_seconds = world_time - clip->time_map.from;
    } else {
        clip_seconds =
            clip->trimmed_seconds + (double)iterator->ticks_in_clip * iterator->usual_interval;
    }
    const double end_seconds = clip->trimmed_seconds + clip->length_seconds +
                               (is_last_clip ? TIME_TOLERANCE : -TIME_TOLERANCE);
    if (!is_first_tick && clip_seconds > end_seconds)
        return false;

    world_time = iterator->is_real_time ? fmin(world_time, rt_take_end(clip->replay->take))
                                        : clip_world_time(clip, clip_seconds);
    const double film_time = clip->film_start + clip_seconds - clip->trimmed_seconds;
    iterator->instant = (FilmInstant){.film_time = fmax(film_time, clip->film_start),
                                      .clip_seconds = clip_seconds,
                                      .world_time = sample_time_at(world_time)};
    iterator->ticks_in_clip++;
    const NeighbourSamples samples = neighbour_samples(iterator, clip, world_time + TIME_TOLERANCE);
    const double interval = samples.after - samples.at_or_before;
    iterator->sample_interval = isfinite(interval) ? interval : NAN;
    return true;
}

bool tick_iterator_next(TickIterator *iterator) {
    const Timeline *timeline = &iterator->shot->timeline;
    while (iterator->clip_index < timeline->clips.count) {
        const size_t index = iterator->clip_index;
        const Clip *clip = &timeline->clips.items[index];
        const bool has_new_replay = index == 0 || clip->replay != clip[-1].replay;
        if (iterator->ticks_in_clip == 0 && has_new_replay)
            choose_tick_track(iterator, iterator->shot->clips[index].camera);
        iterator->is_real_time = plays_in_real_time(clip);
        if (step_in_clip(iterator, clip, index + 1 == timeline->clips.count))
            return true;
        iterator->clip_index++;
        iterator->ticks_in_clip = 0;
    }
    return false;
}
