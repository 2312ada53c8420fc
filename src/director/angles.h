// The cameras that might film a slot, each as a clip of a shot.
#pragma once

#include "director/schedule.h"

typedef enum {
    ANGLE_TRACKSIDE,
    ANGLE_CHASE,
    ANGLE_TRACKING,
    ANGLE_MOUNT,
    ANGLE_LOCK_ON,
    ANGLE_ORBIT,
    ANGLE_CRANE
} AngleKind;
#define ANGLE_NAMES "trackside|chase|tracking|mount|lock_on|orbit|crane"

typedef enum { SIZE_WIDE, SIZE_MEDIUM, SIZE_CLOSE } ShotSize;

// How a clip stands at one of its ends.
typedef struct {
    Vec3 from;  // the way from the subject to the camera
    Vec3 ahead; // the way that the camera looks
    Vec3 line;  // of action
} Stance;

// What an audition found. Shares are of the time.
typedef struct {
    double score;
    double seen, thirds; // the second is the mean distance from them
    ShotSize size;
    bool shows_other, is_absent;
    bool is_thorough;
    Stance ends[2];
} Verdict;

typedef struct {
    AngleKind kind;
    const char *name; // for people
    double taste;     // for or against it, before it is tried
    json_t *clip;
    Verdict verdict;
} Angle;

typedef ARRAY(Angle) Angles;

typedef struct {
    const Course *course;
    const DirectorSettings *style;
    double aspect;
    double shake;  // the film's scale of it
    Vec3 flat_arm; // the only way from which a flat game can be seen; or zero
    const Slot *slot;
    bool is_first, is_last;
    bool is_cutaway; // the course is not the film's subject's
} Brief;

// Of the kinds that the style allows or, if none of those suits it, of all.
Angles angles_for(const Brief *brief);
bool angle_is_allowed(const Brief *brief, AngleKind kind);
// The body that a slot is about beside the subject, or -1.
int slot_other(const Course *course, const Slot *slot);
void angles_free(Angles *angles);
// Half of what a lens holds of a subject, at one metre: the frame's height, or most of its width.
static inline double holding(Gate gate) {
    return fmin(gate.y, 1.05 * gate.x);
}
