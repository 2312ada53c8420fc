// A clip's time map, from film seconds into the clip to world time.
//
// It is three maps in a row: the stops, then the waver, then the speeds. So a stop is exact
// whatever else is done, and the waver keeps the length that the speeds give.
#pragma once

#include "shot/events.h"
#include "shot/time_warp.h"

// The hold of a bullet time that orbits.
typedef struct {
    double start_seconds, duration_seconds; // film time into the clip
    double world_time;
    double degrees;
} BulletTimeOrbit;

// A hit-stop or a bullet time.
typedef struct {
    double start_seconds,
        end_seconds; // film time into the clip, from the middle of one ease to that of the other
    double world_time;
    bool is_frozen; // it is no crawl
} TimeStop;

typedef struct {
    double from, to;       // world time
    double length_seconds; // film seconds
    double max_speed;      // of its speeds
    TimeWarp stop_warp, speed_warp;
    NoiseSettings waver;
    ARRAY(BulletTimeOrbit) orbits;
    ARRAY(TimeStop) stops;
} TimeMap;

// Each `at` is in seconds. Stops must lie within the clip; the others need not.
typedef struct {
    TimedItems ramps, slow_motion, hit_stop, bullet_time;
} TimeEffects;

// `from` and `to` may be the same if the settings have a duration.
TimeMap time_map_build(double from, double to, const Settings *settings, const TimeEffects *beats);
void time_map_free(TimeMap *pace);
// Goes on past the clip's ends.
double time_map_world_time(const TimeMap *pace, double seconds);
// When the clip first reaches a world time: 0 for one before it, and its length for one after.
double time_map_clip_seconds(const TimeMap *pace, double world_time);
// All stops at exactly this world time, as one. If there are none, it starts and ends when the clip
// reaches that time.
TimeStop time_map_stop_at(const TimeMap *pace, double world_time);
