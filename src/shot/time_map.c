// Builds a clip's time warps from its speed and its time effects, and maps times through them.
//
// Progress is world seconds from the clip's start, in the order of playing.
#include "shot/time_map.h"

#include <assert.h>

#include "base/sort.h"

static const double MAX_NOISE_SLOPE = 2.7; // of retake_noise
enum { BISECTION_STEPS = 100 };

static double progress_at(const TimeMap *map, double world_time) {
    return map->to < map->from ? map->from - world_time : world_time - map->from;
}

// The noise is zero at whole numbers, and a cell is the span between two of them. Fitting a whole
// number of cells into the clip leaves both of its ends in place.
static double apply_waver(const TimeMap *map, double seconds) {
    if (map->waver.amount == 0)
        return seconds;
    const double length = map->speed_warp.input_end;
    const double cell_seconds = length / fmax(1, round(length * map->waver.frequency));
    return seconds + map->waver.amount * cell_seconds / MAX_NOISE_SLOPE *
                         retake_noise((uint32_t)map->waver.seed, seconds / cell_seconds);
}

double time_map_world_time(const TimeMap *map, double seconds) {
    const double seconds_without_stops = time_warp_evaluate(&map->stop_warp, seconds);
    const double progress =
        time_warp_evaluate(&map->speed_warp, apply_waver(map, seconds_without_stops));
    return map->to < map->from ? map->from - progress : map->from + progress;
}

double time_map_clip_seconds(const TimeMap *map, double world_time) {
    const double target_progress = progress_at(map, world_time);
    if (target_progress <= 0)
        return 0;
    double low = 0;
    double high = map->length_seconds;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        const double middle = (low + high) / 2;
        if (progress_at(map, time_map_world_time(map, middle)) < target_progress)
            low = middle;
        else
            high = middle;
    }
    return high;
}

TimeStop time_map_stop_at(const TimeMap *map, double world_time) {
    TimeStop merged = {
        .start_seconds = INFINITY,
        .end_seconds = -INFINITY,
        .world_time = world_time,
        .is_frozen = true,
    };
    EACH (stop, map->stops) {
        if (stop->world_time != world_time)
            continue;
        merged.start_seconds = fmin(merged.start_seconds, stop->start_seconds);
        merged.end_seconds = fmax(merged.end_seconds, stop->end_seconds);
        merged.is_frozen &= stop->is_frozen;
    }
    if (merged.start_seconds < merged.end_seconds)
        return merged;
    const double seconds = time_map_clip_seconds(map, world_time);
    return (TimeStop){.start_seconds = seconds, .end_seconds = seconds, .world_time = world_time};
}

// ---- Speeds

typedef enum {
    SPEED_CHANGE_RAMP,
    SPEED_CHANGE_SLOW_MOTION_START,
    SPEED_CHANGE_SLOW_MOTION_END
} SpeedChangeKind;

typedef struct {
    SpeedChangeKind kind;
    double progress;
    double speed; // that the ramp sets, or that the slow motion allows
    double ease_seconds;
    size_t order; // breaks ties in `progress`
} SpeedChange;

typedef ARRAY(SpeedChange) SpeedChanges;
typedef ARRAY(double) SpeedLimits;

static int compare_speed_changes(const void *first, const void *second) {
    const SpeedChange *a = first, *b = second;
    if (a->progress != b->progress)
        return a->progress < b->progress ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void add_speed_change(SpeedChanges *changes, SpeedChangeKind kind, double progress,
                             const TimedItem *item) {
    const SpeedChange change = {
        .kind = kind,
        .progress = progress,
        .speed = item->speed,
        .ease_seconds = item->ease_seconds,
        .order = changes->count,
    };
    PUSH(*changes, change);
}

// In the order of playing, with a last one at infinity.
static SpeedChanges list_speed_changes(const TimeMap *map, const TimeEffects *effects) {
    SpeedChanges changes = {0};
    EACH (ramp, effects->ramps)
        add_speed_change(&changes, SPEED_CHANGE_RAMP, progress_at(map, ramp->at.seconds), ramp);
    EACH (item, effects->slow_motion) {
        const double before = progress_at(map, item->at.seconds - item->seconds_before);
        const double after = progress_at(map, item->at.seconds + item->seconds_after);
        add_speed_change(&changes, SPEED_CHANGE_SLOW_MOTION_START, fmin(before, after), item);
        add_speed_change(&changes, SPEED_CHANGE_SLOW_MOTION_END, fmax(before, after), item);
    }
    stable_sort(changes.items, changes.count, sizeof(SpeedChange), compare_speed_changes);
    PUSH(changes, (SpeedChange){.progress = INFINITY});
    return changes;
}

static void remove_speed_limit(SpeedLimits *limits, double speed) {
    for (size_t i = 0; i < limits->count; i++) {
        if (limits->items[i] == speed) {
            limits->count--;
            limits->items[i] = limits->items[limits->count];
            return;
        }
    }
}

// The speed is the latest ramp's, or that of any slow motion which is slower.
static void build_speed_warp(TimeMap *map, double initial_speed, const TimeEffects *effects) {
    TimeWarp *warp = &map->speed_warp;
    const double world_seconds = fabs(map->to - map->from);
    SpeedChanges changes = list_speed_changes(map, effects);
    SpeedLimits limits = {0}; // of the slow motion that is in force
    double ramp_speed = initial_speed;
    double ease_seconds = 0;
    EACH (change, changes) {
        double speed = ramp_speed;
        EACH (limit, limits)
            speed = fmin(speed, *limit);
        speed *= map->speed_scale;
        const double end = fmin(change->progress, world_seconds);
        if (end > warp->output_end)
            map->max_speed = fmax(map->max_speed, speed);
        time_warp_append(warp, (end - warp->output_end) / speed, end, speed, ease_seconds);

        ease_seconds = change->ease_seconds;
        if (change->kind == SPEED_CHANGE_RAMP)
            ramp_speed = change->speed;
        else if (change->kind == SPEED_CHANGE_SLOW_MOTION_START)
            PUSH(limits, change->speed);
        else
            remove_speed_limit(&limits, change->speed);
    }
    free(limits.items);
    free(changes.items);
}

// ---- Stops

// The part of the clip that a stop replaces, in film seconds of the clip without any stops. It is
// one instant if the stop freezes the world.
typedef struct {
    double start, end;
    const TimedItem *item;
} StopInterval;

typedef ARRAY(StopInterval) StopIntervals;

static StopInterval stop_interval(const TimeMap *map, const TimedItem *item) {
    // A stop that crawls covers this many world seconds on each side of its time.
    const double world_radius = item->speed * (item->hold_seconds + item->ease_seconds) / 2;
    const double before = time_map_clip_seconds(map, item->at.seconds - world_radius);
    const double after = time_map_clip_seconds(map, item->at.seconds + world_radius);
    return (StopInterval){.start = fmin(before, after), .end = fmax(before, after), .item = item};
}

static int compare_stop_intervals(const void *first, const void *second) {
    const StopInterval *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Whether `seconds` lies in any of the first `count` stops, or in their eases.
static bool is_within_stops(const StopIntervals *stops, size_t count, double seconds) {
    for (size_t i = 0; i < count; i++) {
        const StopInterval *stop = &stops->items[i];
        const double ease_radius = stop->item->ease_seconds / 2;
        if (seconds >= stop->start - ease_radius && seconds <= stop->end + ease_radius)
            return true;
    }
    return false;
}

// In the order of playing. A hit-stop within a bullet time would spoil its ease, and is left out.
static StopIntervals list_stops(const TimeMap *map, const TimeEffects *effects) {
    StopIntervals stops = {0};
    EACH (item, effects->bullet_time)
        PUSH(stops, stop_interval(map, item));
    const size_t bullet_time_count = stops.count;
    EACH (item, effects->hit_stop) {
        const StopInterval stop = stop_interval(map, item);
        if (!is_within_stops(&stops, bullet_time_count, stop.start))
            PUSH(stops, stop);
    }
    stable_sort(stops.items, stops.count, sizeof(StopInterval), compare_stop_intervals);
    return stops;
}

// Adds the stop at the end of the stop warp.
static void append_stop(TimeMap *map, const StopInterval *interval) {
    TimeWarp *warp = &map->stop_warp;
    const TimedItem *item = interval->item;
    if (item->orbit_degrees != 0) {
        const BulletTimeOrbit orbit = {
            .start_seconds = warp->input_end + item->ease_seconds / 2,
            .duration_seconds = item->hold_seconds,
            .world_time = item->at.seconds,
            .degrees = item->orbit_degrees,
        };
        PUSH(map->orbits, orbit);
    }
    // Half of each of the two eases lies within the stop.
    const double seconds = item->hold_seconds + item->ease_seconds;
    const TimeStop stop = {
        .start_seconds = warp->input_end,
        .end_seconds = warp->input_end + seconds,
        .world_time = item->at.seconds,
        .is_frozen = item->speed == 0,
    };
    PUSH(map->stops, stop);
    const double end = fmax(interval->end, warp->output_end);
    time_warp_append(warp, seconds, end, (end - warp->output_end) / seconds, item->ease_seconds);
}

// Also lengthens the clip by the stops.
static void build_stop_warp(TimeMap *map, const TimeEffects *effects) {
    StopIntervals stops = list_stops(map, effects);
    if (!stops.count)
        return;
    TimeWarp *warp = &map->stop_warp;
    double ease_seconds = 0; // out of the previous stop
    // Between the stops, this warp runs at a speed of 1.
    EACH (stop, stops) {
        time_warp_append(warp, stop->start - warp->output_end, stop->start, 1, ease_seconds);
        append_stop(map, stop);
        ease_seconds = stop->item->ease_seconds;
    }
    time_warp_append(warp, map->length_seconds - warp->output_end, map->length_seconds, 1,
                     ease_seconds);
    time_warp_fit_eases(warp);
    map->length_seconds = warp->input_end;
    free(stops.items);
}

static TimeMap build_scaled(double from, double to, const Settings *settings,
                            const TimeEffects *effects, double speed_scale) {
    TimeMap map = {.from = from, .to = to, .speed_scale = speed_scale, .waver = settings->waver};
    const double world_seconds = fabs(to - from);
    const bool has_duration = !isnan(settings->duration_seconds);
    if (world_seconds == 0) {
        assert(has_duration);
        // A freeze is one piece with a speed of 0, which makes no progress.
        time_warp_append(&map.speed_warp, settings->duration_seconds / speed_scale, 0, 0, 0);
    } else {
        const double speed =
            has_duration ? world_seconds / settings->duration_seconds : settings->speed;
        build_speed_warp(&map, speed, effects);
    }
    time_warp_fit_eases(&map.speed_warp);
    map.length_seconds = map.speed_warp.input_end;
    map.max_speed *= 1 + map.waver.amount;
    build_stop_warp(&map, effects);
    return map;
}

TimeMap time_map_build(double from, double to, const Settings *settings,
                       const TimeEffects *effects) {
    return build_scaled(from, to, settings, effects, 1);
}

// The length falls as the scale rises, so this bisects the scale's logarithm.
TimeMap time_map_build_to_length(double from, double to, const Settings *settings,
                                 const TimeEffects *effects, double length_seconds) {
    enum { MAX_OCTAVES = 24, STEPS = 60 };
    const double tolerance_seconds = 1e-12;
    double low = -MAX_OCTAVES, high = MAX_OCTAVES;
    for (int step = 0;; step++) {
        const double middle = (low + high) / 2;
        TimeMap map = build_scaled(from, to, settings, effects, exp2(middle));
        if (step == STEPS || fabs(map.length_seconds - length_seconds) < tolerance_seconds)
            return map;
        if (map.length_seconds > length_seconds)
            low = middle;
        else
            high = middle;
        time_map_free(&map);
    }
}

void time_map_free(TimeMap *map) {
    free(map->stop_warp.pieces.items);
    free(map->speed_warp.pieces.items);
    free(map->orbits.items);
    free(map->stops.items);
    *map = (TimeMap){0};
}
