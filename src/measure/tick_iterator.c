#include "measure/tick_iterator.h"

#include "base/statistics.h"
#include "shot/subject.h"

static const double SLOWEST_TICK =
    1.0 / 19;                          // samples further apart are keys, unless the game says so
static const double LONGEST_GAP = 0.5; // that is not filled with made-up ticks
static const double SLACK = 1e-7;

// Stamps are often rounded, so it is the mean of the intervals near the median.
static double usual_interval(Take *take, int track) {
    enum { PLACES = 16, RUN = 48 };
    WeightedValues intervals = {0};
    double start = rt_take_start(take), end = rt_take_end(take), seen = -INFINITY;
    for (int place = 0; track >= 0 && place < PLACES; place++) {
        double time = fmax(start + (end - start) * place / PLACES, seen);
        RowSpan rows = rt_take_rows(take, track, time, time + 1);
        size_t first = rt_rows_count_until(rows, time);
        for (size_t i = first ? first : 1; i < rows.count && i < first + RUN; i++) {
            seen = rows_at(rows, i)[ROW_TIME];
            PUSH(intervals, (WeightedValue){seen - rows_at(rows, i - 1)[ROW_TIME], 1});
        }
    }
    double median_interval = weighted_quantile(&intervals, 0.5), sum = 0, count = 0;
    EACH (interval, intervals) {
        bool is_near = fabs(interval->value - median_interval) < 0.4 * median_interval;
        sum += is_near * interval->value;
        count += is_near;
    }
    free(intervals.items);
    return intervals.count >= 3 ? sum / count : NAN;
}

static bool try_track(TickIterator *ticker, Take *take, int track) {
    double interval = usual_interval(take, track);
    if (!(interval <= fmax(SLOWEST_TICK, 1.5 * ticker->usual)))
        return false;
    ticker->track = track;
    ticker->usual = interval;
    return true;
}

static void find_ticks(TickIterator *ticker, const Camera *camera) {
    const Clip *clip = camera_clip(camera);
    const Scene *scene = clip->replay->scene;
    ticker->track = -1;
    ticker->usual = 1 / clamp(camera_recording(camera)->shake.tick_rate, 1, 1000);
    if (try_track(ticker, scene->take, camera_recording(camera)->unshaken_track) ||
        try_track(ticker, scene->take, camera_recording(camera)->shaken_track))
        return;
    int body = subject_find_body(scene, camera_settings(camera)->subject);
    body = body > 0 ? body : subject_most_active_body(clip);
    if (body > 0)
        try_track(ticker, scene->take, scene->bodies.items[body].track);
}

static bool plays_in_real_time(const Clip *clip) {
    const TimeEffects *beats = &clip->time_effects;
    return !beats->ramps.count && !beats->slow_motion.count && !beats->hit_stop.count &&
           !beats->bullet_time.count && clip->settings.waver.amount == 0 &&
           fabs(clip->time_map.to - clip->time_map.from - clip->time_map.length_seconds) < SLACK;
}

typedef struct {
    double before, after; // the first may be at the time itself; each is infinite if there is none
} Samples;

static Samples samples_around(const TickIterator *ticker, Take *take, double time) {
    RowSpan rows =
        ticker->track >= 0 ? rt_take_rows(take, ticker->track, time, time) : (RowSpan){0};
    size_t passed = rt_rows_count_until(rows, time);
    return (Samples){passed ? rows_at(rows, passed - 1)[ROW_TIME] : -INFINITY,
                     passed < rows.count ? rows_at(rows, passed)[ROW_TIME] : INFINITY};
}

static double next_world_time(TickIterator *ticker, const Clip *clip) {
    double last =
        ticker->count ? ticker->instant.moment.time : clip->time_map.from + clip->trimmed_seconds;
    Samples samples = samples_around(ticker, clip->replay->take,
                                     last + (ticker->count ? ticker->usual / 20 : -SLACK));
    bool is_recorded = samples.after - last < 1.5 * ticker->usual ||
                       (ticker->count && samples.after - samples.before <= LONGEST_GAP);
    if (!is_recorded && ticker->count)
        return ticker->anchor + (double)++ticker->made * ticker->usual;
    ticker->made = 0;
    return ticker->anchor = is_recorded && samples.after <= clip->time_map.from +
                                                                clip->trimmed_seconds +
                                                                clip->length_seconds
                                ? samples.after
                            : ticker->count ? INFINITY
                                            : last;
}

// The instant at which two clips meet is the later one's.
static bool step(TickIterator *ticker, const Clip *clip, bool is_last) {
    double time = ticker->is_real_time ? next_world_time(ticker, clip) : NAN;
    double seconds = ticker->is_real_time
                         ? time - clip->time_map.from
                         : clip->trimmed_seconds + (double)ticker->count * ticker->usual;
    if (ticker->count &&
        seconds > clip->trimmed_seconds + clip->length_seconds + (is_last ? SLACK : -SLACK))
        return false;
    time = ticker->is_real_time ? fmin(time, rt_take_end(clip->replay->take))
                                : clip_world_time(clip, seconds);
    ticker->instant =
        (FilmInstant){fmax(clip->film_start + seconds - clip->trimmed_seconds, clip->film_start),
                      seconds, sample_time_at(time)};
    ticker->count++;
    Samples samples = samples_around(ticker, clip->replay->take, time + SLACK);
    ticker->interval =
        isfinite(samples.after - samples.before) ? samples.after - samples.before : NAN;
    return true;
}

bool tick_iterator_next(TickIterator *ticker) {
    const Timeline *timeline = &ticker->shot->timeline;
    for (; ticker->clip_index < timeline->clips.count; ticker->clip_index++, ticker->count = 0) {
        const Clip *clip = &timeline->clips.items[ticker->clip_index];
        if (!ticker->count && (!ticker->clip_index || clip->replay != clip[-1].replay))
            find_ticks(ticker, ticker->shot->clips[ticker->clip_index].camera);
        ticker->is_real_time = plays_in_real_time(clip);
        if (step(ticker, clip, ticker->clip_index + 1 == timeline->clips.count))
            return true;
    }
    return false;
}
