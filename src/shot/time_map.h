// A clip's time map, from film seconds into the clip to world time.
//
// Film seconds go through three maps in turn. The first inserts the stops (hit-stops and bullet
// times), the second adds the waver (noise that makes the speed drift), and the third applies the
// speed, ramps and slow motion. So a stop is exact whatever else is done, and the waver keeps the
// length that the speeds give.
#pragma once

#include "shot/events.h"
#include "shot/time_warp.h"

// The hold of a bullet time, during which the camera orbits.
typedef struct {
    double start_seconds, duration_seconds; // film time into the clip
    double world_time;
    double degrees;
} BulletTimeOrbit;

// A hit-stop or a bullet time.
typedef struct {
    // Film time into the clip, from the middle of the ease in to the middle of the ease out.
    double start_seconds, end_seconds;
    double world_time;
    bool is_frozen; // world time stands still, and does not creep on at a low speed
} TimeStop;

typedef struct {
    double from, to;       // world time
    double length_seconds; // film time
    double max_speed;      // an upper bound on world seconds per film second
    double speed_scale;    // multiplies the speed, the ramps and the slow motion
    TimeWarp stop_warp, speed_warp;
    NoiseSettings waver;
    ARRAY(BulletTimeOrbit) orbits;
    ARRAY(TimeStop) stops;
} TimeMap;

// Each `at` is in seconds. Stops must lie within the clip. Ramps and slow motion need not.
typedef struct {
    TimedItems ramps, slow_motion, hit_stop, bullet_time;
} TimeEffects;

// `from` and `to` may be the same if the settings have a duration.
TimeMap time_map_build(double from, double to, const Settings *settings,
                       const TimeEffects *effects);
// The same with its speeds scaled, so that it is as near to that length as its stops allow.
TimeMap time_map_build_to_length(double from, double to, const Settings *settings,
                                 const TimeEffects *effects, double length_seconds);
void time_map_free(TimeMap *map);
// It extrapolates past the clip's ends.
double time_map_world_time(const TimeMap *map, double seconds);
// When the clip first reaches a world time: 0 for one before it, and its length for one after.
double time_map_clip_seconds(const TimeMap *map, double world_time);
// All stops at exactly this world time, merged into one. If there are none, the result starts and
// ends when the clip reaches that time.
TimeStop time_map_stop_at(const TimeMap *map, double world_time);
