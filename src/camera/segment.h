// The stretch of world time around a frame in which a camera does not cut. A camera that looks into
// the past or the future looks no further than that, so nothing is smoothed across a teleport.
//
// Its ends are looked for only as far as they are asked about.
#pragma once

#include "scene/scene.h"

// Set `take`, and leave the rest zero.
typedef struct {
    Take *take;
    ARRAY(int) tracks;  // whose jumps are cuts
    ARRAY(double) cuts; // other times that are
    double low, high;   // known to be within it
    bool has_start, has_end;
    unsigned serial; // changes whenever it becomes another spell
} Segment;

void spell_free(Segment *spell);
void spell_watch_track(Segment *spell, int track);
void spell_watch_body(Segment *spell, const Scene *scene, int body); // and what carries it
void spell_add_cut(Segment *spell, double time);

// Makes it the spell that holds `anchor`.
void spell_enter(Segment *spell, double anchor);
// The nearest time that is within it.
double spell_time(Segment *spell, double time);
// A moving point at any time. Beyond the spell it goes on at the velocity that it has at that end,
// so that a spline through its samples does not fall behind there.
Vec3 spell_extrapolate(Segment *spell, double time, Vec3 (*place)(void *user, double time),
                       void *user);
