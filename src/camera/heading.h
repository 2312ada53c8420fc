// Which way is ahead for a subject, in a form that a level camera can follow.
//
// Near the vertical, yaw jumps by half a turn in a loop and is mere noise in a climb. So across
// each stretch in which it is unstable, the heading eases from the yaw before to the yaw after.
#pragma once

#include "camera/tracked_point.h"
#include "shot/settings.h"

typedef struct {
    TrackedPoint *subject;
    HeadingKind kind; // not HEADING_AUTO
    Quat front;       // for HEADING_FACING: turns +Z to the subject's front, in its own axes
} HeadingPlan;

typedef struct Heading Heading;

Heading *heading_create(Pool *pool, Segment *spell, HeadingPlan plan);
// A direction of any length, at a world time in the current spell. Travel is always level.
Vec3 heading_at(Heading *heading, double time);
