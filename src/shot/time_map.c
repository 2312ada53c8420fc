#include "shot/time_map.h"

// No slope of retake_noise is steeper.
static const double STEEPEST_NOISE = 2.7;

// Progress is world seconds from the clip's start, in the order of playing.
static double progress_at(const TimeMap *pace, double world_time) {
    return pace->to < pace->from ? pace->from - world_time : world_time - pace->from;
}

// Noise is zero at whole numbers, so a whole number of its cells leaves both ends in place.
static double wavered(const TimeMap *pace, double seconds) {
    if (pace->waver.amount == 0)
        return seconds;
    double cell = pace->speed_warp.input_end /
                  fmax(1, round(pace->speed_warp.input_end * pace->waver.frequency));
    return seconds + pace->waver.amount * cell / STEEPEST_NOISE *
                         retake_noise((uint32_t)pace->waver.seed, seconds / cell);
}

double time_map_world_time(const TimeMap *pace, double seconds) {
    double progress = time_warp_evaluate(
        &pace->speed_warp, wavered(pace, time_warp_evaluate(&pace->stop_warp, seconds)));
    return pace->to < pace->from ? pace->from - progress : pace->from + progress;
}

double time_map_clip_seconds(const TimeMap *pace, double world_time) {
    double goal = progress_at(pace, world_time), low = 0, high = pace->length_seconds;
    if (goal <= 0)
        return 0;
    for (int i = 0; i < 100; i++) {
        double middle = (low + high) / 2;
        *(progress_at(pace, time_map_world_time(pace, middle)) < goal ? &low : &high) = middle;
    }
    return high;
}

TimeStop time_map_stop_at(const TimeMap *pace, double world_time) {
    TimeStop all = {.start_seconds = INFINITY,
                    .end_seconds = -INFINITY,
                    .world_time = world_time,
                    .is_frozen = true};
    EACH (stop, pace->stops) {
        if (stop->world_time != world_time)
            continue;
        all.start_seconds = fmin(all.start_seconds, stop->start_seconds);
        all.end_seconds = fmax(all.end_seconds, stop->end_seconds);
        all.is_frozen &= stop->is_frozen;
    }
    if (all.start_seconds < all.end_seconds)
        return all;
    double seconds = time_map_clip_seconds(pace, world_time);
    return (TimeStop){.start_seconds = seconds, .end_seconds = seconds, .world_time = world_time};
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

static Changes list_changes(const TimeMap *pace, const TimeEffects *beats) {
    Changes changes = {0};
    EACH (beat, beats->ramps)
        PUSH(changes, (Change){progress_at(pace, beat->at.seconds), beat->ease_seconds, beat->speed,
                               0, changes.count});
    EACH (beat, beats->slow_motion) {
        double a = progress_at(pace, beat->at.seconds - beat->seconds_before);
        double b = progress_at(pace, beat->at.seconds + beat->seconds_after);
        PUSH(changes, (Change){fmin(a, b), beat->ease_seconds, beat->speed, 1, changes.count});
        PUSH(changes, (Change){fmax(a, b), beat->ease_seconds, beat->speed, -1, changes.count});
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof(Change), compare_changes);
    PUSH(changes, (Change){INFINITY});
    return changes;
}

// The speed is the latest ramp's, or that of any slow motion which is slower.
static void add_speeds(TimeMap *pace, double ramped, const TimeEffects *beats) {
    Changes changes = list_changes(pace, beats);
    ARRAY(double) slow = {0};
    double span = fabs(pace->to - pace->from), ease = 0;
    EACH (change, changes) {
        double speed = ramped, end = fmin(change->progress, span);
        EACH (allowed, slow)
            speed = fmin(speed, *allowed);
        if (end > pace->speed_warp.output_end)
            pace->max_speed = fmax(pace->max_speed, speed);
        time_warp_append(&pace->speed_warp, (end - pace->speed_warp.output_end) / speed, end, speed,
                         ease);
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
    const TimedItem *beat;
} Stop;

static Stop stop_for(const TimeMap *pace, const TimedItem *beat) {
    double reach = beat->speed * (beat->hold_seconds + beat->ease_seconds) / 2;
    double a = time_map_clip_seconds(pace, beat->at.seconds - reach);
    double b = time_map_clip_seconds(pace, beat->at.seconds + reach);
    return (Stop){fmin(a, b), fmax(a, b), beat};
}

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->beat > b->beat) - (a->beat < b->beat);
}

static void add_stops(TimeMap *pace, const TimeEffects *beats) {
    ARRAY(Stop) stops = {0};
    EACH (beat, beats->bullet_time)
        PUSH(stops, stop_for(pace, beat));
    size_t bullets = stops.count;
    EACH (beat, beats->hit_stop) {
        Stop stop = stop_for(pace, beat);
        bool is_swallowed = false; // by a bullet time, whose ease it would spoil
        for (size_t i = 0; i < bullets; i++) {
            double reach = stops.items[i].beat->ease_seconds / 2;
            is_swallowed |= stop.start >= stops.items[i].start - reach &&
                            stop.start <= stops.items[i].end + reach;
        }
        if (!is_swallowed)
            PUSH(stops, stop);
    }
    if (!stops.count)
        return;
    qsort(stops.items, stops.count, sizeof(Stop), compare_stops);
    TimeWarp *warp = &pace->stop_warp;
    double ease = 0;
    EACH (stop, stops) {
        const TimedItem *beat = stop->beat;
        time_warp_append(warp, stop->start - warp->output_end, stop->start, 1, ease);
        if (beat->orbit_degrees != 0)
            PUSH(pace->orbits,
                 (BulletTimeOrbit){warp->input_end + beat->ease_seconds / 2, beat->hold_seconds,
                                   beat->at.seconds, beat->orbit_degrees});
        // Half of each ease lies within the stretch.
        double seconds = beat->hold_seconds + beat->ease_seconds,
               end = fmax(stop->end, warp->output_end);
        PUSH(pace->stops, (TimeStop){.start_seconds = warp->input_end,
                                     .end_seconds = warp->input_end + seconds,
                                     .world_time = beat->at.seconds,
                                     .is_frozen = beat->speed == 0});
        time_warp_append(warp, seconds, end, (end - warp->output_end) / seconds,
                         beat->ease_seconds);
        ease = beat->ease_seconds;
    }
    time_warp_append(warp, pace->length_seconds - warp->output_end, pace->length_seconds, 1, ease);
    time_warp_fit_eases(warp);
    pace->length_seconds = warp->input_end;
    free(stops.items);
}

TimeMap time_map_build(double from, double to, const Settings *settings, const TimeEffects *beats) {
    TimeMap pace = {from, to, .waver = settings->waver};
    double span = fabs(to - from);
    if (span == 0)
        time_warp_append(&pace.speed_warp, settings->duration_seconds, 0, 0, 0);
    else
        add_speeds(&pace,
                   isnan(settings->duration_seconds) ? settings->speed
                                                     : span / settings->duration_seconds,
                   beats);
    time_warp_fit_eases(&pace.speed_warp);
    pace.length_seconds = pace.speed_warp.input_end;
    pace.max_speed *= 1 + pace.waver.amount;
    add_stops(&pace, beats);
    return pace;
}

void time_map_free(TimeMap *pace) {
    free(pace->stop_warp.pieces.items);
    free(pace->speed_warp.pieces.items);
    free(pace->orbits.items);
    free(pace->stops.items);
}
