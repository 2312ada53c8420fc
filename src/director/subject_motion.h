// What the director knows of a replay: where its subject and the others go, sampled evenly.
#pragma once

#include "measure/visibility.h"

typedef struct {
    ObservedBody watched;
    Vec3 *places; // by sample; NAN where it does not exist
} Trajectory;

typedef struct {
    double from, to; // world time
} Span;

typedef ARRAY(Span) Spans;

// Seconds by which sums of times may be out, even of times that count from 1970.
#define SLACK 1e-5

typedef struct {
    Replay *reel;
    Span span;
    double step;
    size_t count;
    Trajectory subject;
    const char *name;
    Quat front;  // turns +Z to its front, in its own axes
    Vec3 centre; // of its bounds, in metres along its own axes
    Vec3 extent; // their width, height and length
    bool is_vehicle;
    Vec3 *velocities;
    ARRAY(double) teleports;
    ARRAY(Trajectory) rivals;
    double ground; // the height of the stage; or -INFINITY
} SubjectMotion;

SubjectMotion course_create(Replay *reel, int subject, Span span);
void course_free(SubjectMotion *course);

static inline double course_time(const SubjectMotion *course, size_t sample) {
    return course->span.from + (double)sample * course->step;
}

static inline bool runner_exists(const Trajectory *runner, size_t sample) {
    return !isnan(runner->places[sample].x);
}

size_t course_sample(const SubjectMotion *course, double time); // the nearest
Vec3 course_place(const SubjectMotion *course, double time);
// Whether it goes a good way, and mostly in one direction.
bool course_travels(const SubjectMotion *course, Span span);
// The nearest within `sizes` times the two's mean size, or NULL.
const Trajectory *course_rival(const SubjectMotion *course, double time, double sizes);
// The line of action, level: the way that it goes, or else towards a rival, or else that it faces.
Vec3 course_line(const SubjectMotion *course, double time);
