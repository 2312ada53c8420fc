// A clip's time map, from film seconds into the clip to world time.
//
// It is three maps in a row: the stops, then the waver, then the speeds. So a stop is exact
// whatever else is done, and the waver keeps the length that the speeds give.
#pragma once

#include "shot/events.h"
#include "shot/warp.h"

// The hold of a bullet time that orbits.
typedef struct {
    double start, seconds; // film time into the clip
    double world_time;
    double degrees;
} BulletOrbit;

// A hit-stop or a bullet time.
typedef struct {
    double start, end; // film time into the clip, from the middle of one ease to that of the other
    double world_time;
    bool is_still; // it is no crawl
} PaceStop;

typedef struct {
    double from, to; // world time
    double length;   // film seconds
    double fastest;  // of its speeds
    Warp stops, speeds;
    Wobble waver;
    ARRAY(BulletOrbit) orbits;
    ARRAY(PaceStop) stop_spans;
} Pace;

// Each `at` is in seconds. Stops must lie within the clip; the others need not.
typedef struct {
    Beats ramps, slow_motion, hit_stop, bullet_time;
} PaceBeats;

// `from` and `to` may be the same if the settings have a duration.
Pace pace_create(double from, double to, const Settings *settings, const PaceBeats *beats);
void pace_free(Pace *pace);
// Goes on past the clip's ends.
double pace_world_time(const Pace *pace, double seconds);
// When the clip first reaches a world time: 0 for one before it, and its length for one after.
double pace_seconds_at(const Pace *pace, double world_time);
// All stops at exactly this world time, as one. If there are none, it starts and ends when the clip
// reaches that time.
PaceStop pace_stop_at(const Pace *pace, double world_time);
