// The cameras that might film a planned clip, each written as a clip of a shot.
#pragma once

#include "camera/composition.h"
#include "director/schedule.h"

typedef enum {
    CANDIDATE_TRACKSIDE,
    CANDIDATE_CHASE,
    CANDIDATE_TRACKING,
    CANDIDATE_MOUNT,
    CANDIDATE_LOCK_ON,
    CANDIDATE_ORBIT,
    CANDIDATE_CRANE
} CandidateKind;

extern const char *const candidate_kind_names[]; // base/choices.h

// How large the subject is in the frame, in the terms of film.
typedef enum { SHOT_SIZE_WIDE, SHOT_SIZE_MEDIUM, SHOT_SIZE_CLOSE } ShotSize;

// How the camera stands at a clip's first or last instant. These are unit vectors in the world.
typedef struct {
    Vec3 to_camera; // from the subject
    Vec3 view_direction;
    Vec3 line_of_action; // see subject_motion_line_of_action
} CutPose;

// What trying a candidate found.
typedef struct {
    double score;            // higher is better
    double visible_fraction; // of the time, for the subject
    double thirds_distance;  // the subject's mean distance from a crossing of the frame's thirds
    ShotSize shot_size;
    bool shows_other_body; // for most of the time
    bool is_subject_absent;
    bool is_thorough; // it was tried at every frame, and not at a few instants
    CutPose first_pose, last_pose;
} CandidateEvaluation;

typedef struct {
    CandidateKind kind;
    const char *name;   // for descriptions
    double score_bonus; // added to its score, whatever its view is like; may be negative
    json_t *clip_json;
    CandidateEvaluation evaluation;
} CameraCandidate;

typedef ARRAY(CameraCandidate) CameraCandidates;

// All that choosing one clip's camera depends on.
typedef struct {
    const SubjectMotion *motion;
    const DirectorSettings *settings;
    double aspect;      // the picture's width over its height
    double shake_scale; // the film's
    // From the subject to the game's own camera, if that is orthographic, since such a game can be
    // seen from only one side. Otherwise zero.
    Vec3 orthographic_direction;
    const PlannedClip *clip; // an element of the schedule's array
    bool is_first, is_last;
    bool is_cutaway; // `motion` is of a body other than the film's subject
} DirectedClipContext;

// The candidates are of the kinds that the settings allow or, if none of those suits the clip, of
// all kinds. Release them with candidates_free.
CameraCandidates candidates_generate(const DirectedClipContext *context);
void candidates_free(CameraCandidates *candidates);
bool candidate_kind_is_allowed(const DirectorSettings *settings, CandidateKind kind);

// The body that the clip is about besides its subject, or -1.
int directed_clip_other_body(const DirectedClipContext *context);

static inline bool directed_clip_is_orthographic(const DirectedClipContext *context) {
    return vec_length(context->orthographic_direction) > 0;
}

// Half of the largest subject that fits the frame at a distance of one metre. The frame's height
// limits that, unless the picture is narrow. A subject's fill is its size over the size that fits.
static inline double fitting_half_size(FovTangents tangents) {
    const double width_allowance = 1.05;
    return fmin(tangents.y, width_allowance * tangents.x);
}
