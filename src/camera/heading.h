// Which way is ahead for a subject, in a form that a level camera can follow.
//
// Near the vertical, yaw jumps by half a turn in a loop, and is only noise in a climb. So across
// each range of time in which yaw is unstable, the heading eases from the yaw before to the yaw
// after. Such a range is called a transition.
#pragma once

#include "camera/tracked_point.h"
#include "shot/settings.h"

typedef struct {
    TrackedPoint *subject;
    HeadingKind kind;    // not HEADING_AUTO
    Quat front_rotation; // for HEADING_FACING: from +Z to the subject's front, in its own space
} HeadingParams;

typedef struct Heading Heading;

// The pool owns the heading.
Heading *heading_create(Pool *pool, Segment *segment, HeadingParams params);
// A direction of any length, at a world time in the current segment. It is horizontal for
// HEADING_TRAVEL.
Vec3 heading_direction(Heading *heading, double time);
