// A player's camera: third and first person, stances, mouse and stick, following and lock-on.
//
// It is built from the feel kit, and has the same guarantees (feel.h). Offsets are in the
// character's space, turned by the camera's yaw: +Y is up, +Z ahead and +X to the left.
#ifndef RETAKE_RIG_H
#define RETAKE_RIG_H

#include "feel.h"

typedef enum RetakeEase {
    RETAKE_EASE_INSTANT,  // a cut
    RETAKE_EASE_LINEAR,   // arrives after `seconds`
    RETAKE_EASE_HALF_LIFE // `seconds` is the half-life
} RetakeEase;

typedef struct RetakeTransition {
    RetakeEase ease;
    double seconds;
} RetakeTransition;

typedef enum RetakeStanceName {
    RETAKE_STAND,
    RETAKE_CROUCH,
    RETAKE_PRONE,
    RETAKE_SHOULDER,
    RETAKE_SIGHTS,
    RETAKE_STANCE_COUNT
} RetakeStanceName;

typedef struct RetakeStance {
    RetakeVec3 offset; // in third person, the pivot of the camera's arm
    double length_a;   // the arm's length when it is level
    double length_b;   // the arm's length at 90 degrees of pitch
    RetakeVec3 eye;    // in first person, the eye when it looks level
    double neck;       // how far below the eye the point is that the head pitches about
    double fov_degrees;
    RetakeTransition transition; // into this stance
} RetakeStance;

typedef struct RetakeRig {
    RetakeStance stances[RETAKE_STANCE_COUNT];
    RetakeTransition person; // the transition between third and first person
    RetakeFollow follow;     // in third person; an eye never lags
    double min_pitch, max_pitch;
    RetakeMouse mouse;
    double stick_dead_zone;
    RetakeVec2 stick_speed; // degrees a second at full tilt; a negative y inverts it
    RetakeZoomRule zoom;    // how zooming in from the standing field of view slows turning
    double aspect;          // the width over the height of the game's picture, for `zoom`
    RetakeVec3 peek;        // added to the pivot or the eye by a full peek
    double peek_half_life;
    double breath_zoom; // multiplies the field of view while a breath is held
    double breath_half_life;
    RetakeVec3 lock_offset; // of the classic lock-on, from the subject
    double lock_distance, lock_half_life;
    double reserved[16];
} RetakeRig;

// What one tick tells the rig. Zero is the default of every field, and a value that is not finite
// is ignored.
typedef struct RetakeRigInput {
    double seconds;     // since the tick before
    RetakeVec3 subject; // the character's origin
    RetakeVec3 target;  // the point to lock on to
    RetakeVec2 mouse;   // counts since the tick before; x is right and y is down
    RetakeVec2 stick;   // raw, in -1..1; x is right and y is up
    RetakeVec2 turn;    // degrees right and up that the game adds, as for recoil
    double peek;        // -1 to 1
    RetakeStanceName stance;
    int32_t first_person, airborne, locked, holding_breath; // each true or false
    int32_t cut;                                            // skip all easing, as after a teleport
    double reserved[4];
} RetakeRigInput;

// Start with all zeroes. A game may read `yaw` and `pitch` at any time, and set them before the
// first step or one with `cut`. The rest is the rig's own.
typedef struct RetakeRigState {
    double yaw;   // 0 looks along +Z; more turns left
    double pitch; // more looks up
    RetakeFollowState follow;
    RetakeVec3 lag; // from the followed point to the subject
    // The next five ease towards the values of the current stance.
    RetakeVec3 pivot;
    double length_a, length_b, neck, fov_degrees;
    double first_person;   // eases between 0 and 1
    double peek;           // eases between -1 and 1
    double breath;         // eases to 1 while a breath is held, and back to 0
    RetakeVec3 lock_shift; // how far a lock-on has moved the camera, in the camera's own axes
    double pose;           // 0 before the first step, and then says which stance and person
    double ease;           // the RetakeEase of the latest transition
    double ease_seconds;   // its half-life, or the time that it has left
} RetakeRigState;

// A third-person camera for a character 1.8 m tall with its origin at its feet.
RETAKE_API RetakeRig retake_rig_default(void);
// Advances `state` by one tick, and returns the camera before shake.
RETAKE_API RetakeView retake_rig_step(const RetakeRig *rig, RetakeRigState *state,
                                      const RetakeRigInput *input);
// The camera that retake_rig_step returned when it produced `state`.
RETAKE_API RetakeView retake_rig_view(const RetakeRig *rig, const RetakeRigState *state);
// The radius at `pitch` of an ellipse that is `a` long when level and `b` long when upright.
RETAKE_API double retake_arm_length(double a, double b, double pitch);

#endif
