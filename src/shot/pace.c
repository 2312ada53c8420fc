#include "shot/pace.h"

// No slope of retake_noise is steeper.
static const double STEEPEST_NOISE = 2.7;

// Progress is world seconds from the clip's start, in the order of playing.
static double progress_at(const Pace *pace, double world_time) {
    return pace->to < pace->from ? pace->from - world_time : world_time - pace->from;
}

// Noise is zero at whole numbers, so a whole number of its cells leaves both ends in place.
static double wavered(const Pace *pace, double seconds) {
    if (pace->waver.amount == 0)
        return seconds;
    double cell = pace->speeds.in / fmax(1, round(pace->speeds.in * pace->waver.frequency));
    return seconds + pace->waver.amount * cell / STEEPEST_NOISE *
                         retake_noise((uint32_t)pace->waver.seed, seconds / cell);
}

double pace_world_time(const Pace *pace, double seconds) {
    double progress = warp_at(&pace->speeds, wavered(pace, warp_at(&pace->stops, seconds)));
    return pace->to < pace->from ? pace->from - progress : pace->from + progress;
}

double pace_seconds_at(const Pace *pace, double world_time) {
    double goal = progress_at(pace, world_time), low = 0, high = pace->length;
    if (goal <= 0)
        return 0;
    for (int i = 0; i < 100; i++) {
        double middle = (low + high) / 2;
        *(progress_at(pace, pace_world_time(pace, middle)) < goal ? &low : &high) = middle;
    }
    return high;
}

PaceStop pace_stop_at(const Pace *pace, double world_time) {
    PaceStop all = {
        .start = INFINITY, .end = -INFINITY, .world_time = world_time, .is_still = true};
    EACH (stop, pace->stop_spans) {
        if (stop->world_time != world_time)
            continue;
        all.start = fmin(all.start, stop->start);
        all.end = fmax(all.end, stop->end);
        all.is_still &= stop->is_still;
    }
    if (all.start < all.end)
        return all;
    double seconds = pace_seconds_at(pace, world_time);
    return (PaceStop){.start = seconds, .end = seconds, .world_time = world_time};
}

// Where the speed may change.
typedef struct {
    double progress, ease;
    double speed; // that a ramp sets; or that slow motion allows, as it starts or ends
    int slowing;  // 1 where slow motion starts, -1 where it ends, 0 for a ramp
    size_t order;
} Change;

static int compare_changes(const void *first, const void *second) {
    const Change *a = first, *b = second;
    if (a->progress != b->progress)
        return a->progress < b->progress ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

typedef ARRAY(Change) Changes;

static Changes list_changes(const Pace *pace, const PaceBeats *beats) {
    Changes changes = {0};
    EACH (beat, beats->ramps)
        PUSH(changes, (Change){progress_at(pace, beat->at.seconds), beat->ease, beat->speed, 0,
                               changes.count});
    EACH (beat, beats->slow_motion) {
        double a = progress_at(pace, beat->at.seconds - beat->before);
        double b = progress_at(pace, beat->at.seconds + beat->after);
        PUSH(changes, (Change){fmin(a, b), beat->ease, beat->speed, 1, changes.count});
        PUSH(changes, (Change){fmax(a, b), beat->ease, beat->speed, -1, changes.count});
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof(Change), compare_changes);
    PUSH(changes, (Change){INFINITY});
    return changes;
}

// The speed is the latest ramp's, or that of any slow motion which is slower.
static void add_speeds(Pace *pace, double ramped, const PaceBeats *beats) {
    Changes changes = list_changes(pace, beats);
    ARRAY(double) slow = {0};
    double span = fabs(pace->to - pace->from), ease = 0;
    EACH (change, changes) {
        double speed = ramped, end = fmin(change->progress, span);
        EACH (allowed, slow)
            speed = fmin(speed, *allowed);
        if (end > pace->speeds.out)
            pace->fastest = fmax(pace->fastest, speed);
        warp_add(&pace->speeds, (end - pace->speeds.out) / speed, end, speed, ease);
        ease = change->ease;
        if (change->slowing == 0)
            ramped = change->speed;
        if (change->slowing > 0)
            PUSH(slow, change->speed);
        for (size_t i = 0; change->slowing < 0 && i < slow.count; i++) {
            if (slow.items[i] == change->speed) {
                slow.items[i] = slow.items[--slow.count];
                break;
            }
        }
    }
    free(slow.items);
    free(changes.items);
}

// A stop or a crawl, on the clock that the clip has without any.
typedef struct {
    double start, end;
    const Beat *beat;
} Stop;

static Stop stop_for(const Pace *pace, const Beat *beat) {
    double reach = beat->speed * (beat->hold + beat->ease) / 2;
    double a = pace_seconds_at(pace, beat->at.seconds - reach);
    double b = pace_seconds_at(pace, beat->at.seconds + reach);
    return (Stop){fmin(a, b), fmax(a, b), beat};
}

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->beat > b->beat) - (a->beat < b->beat);
}

static void add_stops(Pace *pace, const PaceBeats *beats) {
    ARRAY(Stop) stops = {0};
    EACH (beat, beats->bullet_time)
        PUSH(stops, stop_for(pace, beat));
    size_t bullets = stops.count;
    EACH (beat, beats->hit_stop) {
        Stop stop = stop_for(pace, beat);
        bool is_swallowed = false; // by a bullet time, whose ease it would spoil
        for (size_t i = 0; i < bullets; i++) {
            double reach = stops.items[i].beat->ease / 2;
            is_swallowed |= stop.start >= stops.items[i].start - reach &&
                            stop.start <= stops.items[i].end + reach;
        }
        if (!is_swallowed)
            PUSH(stops, stop);
    }
    if (!stops.count)
        return;
    qsort(stops.items, stops.count, sizeof(Stop), compare_stops);
    Warp *warp = &pace->stops;
    double ease = 0;
    EACH (stop, stops) {
        const Beat *beat = stop->beat;
        warp_add(warp, stop->start - warp->out, stop->start, 1, ease);
        if (beat->orbit != 0)
            PUSH(pace->orbits, (BulletOrbit){warp->in + beat->ease / 2, beat->hold,
                                             beat->at.seconds, beat->orbit});
        // Half of each ease lies within the stretch.
        double seconds = beat->hold + beat->ease, end = fmax(stop->end, warp->out);
        PUSH(pace->stop_spans, (PaceStop){.start = warp->in,
                                          .end = warp->in + seconds,
                                          .world_time = beat->at.seconds,
                                          .is_still = beat->speed == 0});
        warp_add(warp, seconds, end, (end - warp->out) / seconds, beat->ease);
        ease = beat->ease;
    }
    warp_add(warp, pace->length - warp->out, pace->length, 1, ease);
    warp_finish(warp);
    pace->length = warp->in;
    free(stops.items);
}

Pace pace_create(double from, double to, const Settings *settings, const PaceBeats *beats) {
    Pace pace = {from, to, .waver = settings->waver};
    double span = fabs(to - from);
    if (span == 0)
        warp_add(&pace.speeds, settings->duration, 0, 0, 0);
    else
        add_speeds(&pace, isnan(settings->duration) ? settings->speed : span / settings->duration,
                   beats);
    warp_finish(&pace.speeds);
    pace.length = pace.speeds.in;
    pace.fastest *= 1 + pace.waver.amount;
    add_stops(&pace, beats);
    return pace;
}

void pace_free(Pace *pace) {
    free(pace->stops.stretches.items);
    free(pace->speeds.stretches.items);
    free(pace->orbits.items);
    free(pace->stop_spans.items);
}
