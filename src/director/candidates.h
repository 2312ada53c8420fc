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
} CandidateKind;
#define ANGLE_NAMES "trackside|chase|tracking|mount|lock_on|orbit|crane"

typedef enum { SIZE_WIDE, SIZE_MEDIUM, SIZE_CLOSE } ShotSize;

// How a clip stands at one of its ends.
typedef struct {
    Vec3 from;  // the way from the subject to the camera
    Vec3 ahead; // the way that the camera looks
    Vec3 line;  // of action
} CutPose;

// What an audition found. Shares are of the time.
typedef struct {
    double score;
    double seen, thirds; // the second is the mean distance from them
    ShotSize size;
    bool shows_other, is_absent;
    bool is_thorough;
    CutPose ends[2];
} CandidateEvaluation;

typedef struct {
    CandidateKind kind;
    const char *name; // for people
    double taste;     // for or against it, before it is tried
    json_t *clip;
    CandidateEvaluation verdict;
} CameraCandidate;

typedef ARRAY(CameraCandidate) CameraCandidates;

typedef struct {
    const SubjectMotion *course;
    const DirectorSettings *style;
    double aspect;
    double shake;  // the film's scale of it
    Vec3 flat_arm; // the only way from which a flat game can be seen; or zero
    const PlannedClip *slot;
    bool is_first, is_last;
    bool is_cutaway; // the course is not the film's subject's
} DirectedClipContext;

// Of the kinds that the style allows or, if none of those suits it, of all.
CameraCandidates angles_for(const DirectedClipContext *brief);
bool angle_is_allowed(const DirectedClipContext *brief, CandidateKind kind);
// The body that a slot is about beside the subject, or -1.
int slot_other(const SubjectMotion *course, const PlannedClip *slot);
void angles_free(CameraCandidates *angles);
// Half of what a lens holds of a subject, at one metre: the frame's height, or most of its width.
static inline double holding(FovTangents gate) {
    return fmin(gate.y, 1.05 * gate.x);
}
