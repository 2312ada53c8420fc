// The feel kit: shake, following, framing and input, as the game and Retake both compute them.
//
// Every function gives the same bits on every platform, keeps no state of its own and may be called
// from any thread. Pointers must not be NULL. Axes and units are Retake's (types.h).
#ifndef RETAKE_FEEL_H
#define RETAKE_FEEL_H

#include "types.h"

// ---- Maths. The C library's sin, cos and atan2 differ between platforms; these do not.

RETAKE_API double retake_sin(double degrees);
RETAKE_API double retake_cos(double degrees);
RETAKE_API double retake_atan2(double y, double x); // degrees, from -180 to 180
RETAKE_API double retake_wrap(double degrees);      // the same angle, from -180 up to 180
// Turns about Y by yaw, then about the new X by pitch, then about the new Z by roll.
RETAKE_API RetakeQuat retake_rotation(double yaw, double pitch, double roll);
RETAKE_API RetakeVec3 retake_rotate(RetakeQuat rotation, RetakeVec3 vector);
// From `a` at weight 0 to `b` at weight 1, the short way and at a steady rate.
RETAKE_API RetakeQuat retake_slerp(RetakeQuat a, RetakeQuat b, double weight);
// A camera's rotation that looks along `direction`, with a level horizon.
RETAKE_API RetakeQuat retake_look(RetakeVec3 direction);
// An independent, uniform value in -1..1 for each whole number `cell`.
RETAKE_API double retake_random(uint32_t seed, double cell);
// Gradient (Perlin) noise in -1..1: smooth, and zero at whole numbers.
RETAKE_API double retake_noise(uint32_t seed, double x);

// ---- Shake

typedef enum RetakeNoise {
    RETAKE_NOISE_PERLIN,
    RETAKE_NOISE_RANDOM, // a fresh value each tick
    RETAKE_NOISE_SIGN    // a fresh +1 or -1 each tick
} RetakeNoise;

typedef struct RetakeShake {
    uint32_t seed;
    RetakeNoise noise;
    double decay;          // trauma lost per second
    double exponent;       // strength is trauma to this power
    double frequency;      // of Perlin noise, in Hz
    double tick_rate;      // the game's ticks a second
    RetakeVec3 max_angle;  // yaw, pitch, roll
    RetakeVec3 max_offset; // along the camera's own axes
} RetakeShake;

// Trauma just after the latest hit. All zeroes is no trauma.
typedef struct RetakeTrauma {
    double time, level;
} RetakeTrauma;

RETAKE_API RetakeShake retake_shake_default(uint32_t seed);
RETAKE_API RetakeTrauma retake_trauma_add(RetakeTrauma trauma, double decay, double time,
                                          double amount);
// The trauma's level, in 0..1, at a time no earlier than the latest hit.
RETAKE_API double retake_trauma_at(RetakeTrauma trauma, double decay, double time);
// Returns the shaken view. With no trauma, that is `view` bit for bit.
RETAKE_API RetakeView retake_shake_apply(const RetakeShake *shake, double trauma, double time,
                                         RetakeView view);

// ---- Following. A half-life is the time in which half of a gap closes; 0 closes it at once.

// The fraction of a gap that closes in `seconds`.
RETAKE_API double retake_half_life_weight(double half_life, double seconds);
RETAKE_API double retake_damp(double value, double goal, double half_life, double seconds);
RETAKE_API RetakeQuat retake_damp_rotation(RetakeQuat value, RetakeQuat goal, double half_life,
                                           double seconds);
// A cubic move between two keys, at `fraction` (0 to 1) of its time. Each velocity is the distance
// that it would cover in the whole move's time.
RETAKE_API RetakeVec3 retake_hermite(RetakeVec3 from, RetakeVec3 from_velocity, RetakeVec3 to,
                                     RetakeVec3 to_velocity, double fraction);

typedef struct RetakeFollow {
    double half_life; // horizontally
    double up_half_life, down_half_life;
    // Above 0, following is jump-aware. While the subject is in the air the camera keeps to the
    // height of take-off, unless the subject falls below that or rises over this far above it.
    double jump_height;
} RetakeFollow;

typedef struct RetakeFollowState {
    RetakeVec3 position;
    double floor; // the height that a jump is measured from
} RetakeFollowState;

RETAKE_API RetakeFollowState retake_follow_start(RetakeVec3 subject);
RETAKE_API RetakeFollowState retake_follow_step(const RetakeFollow *follow, RetakeFollowState state,
                                                RetakeVec3 subject, int airborne, double seconds);

// At yaw 0 the camera looks along +Z, from behind an entity that is not rotated; more yaw turns it
// to the left. Elevation is its angle above the focus.
typedef struct RetakeOrbit {
    double yaw, elevation, distance;
    double min_elevation, max_elevation;
} RetakeOrbit;

// Adds to the angles, and keeps the elevation within its limits.
RETAKE_API RetakeOrbit retake_orbit_turn(RetakeOrbit orbit, double yaw, double elevation);
RETAKE_API RetakeView retake_orbit_view(RetakeOrbit orbit, RetakeVec3 focus, double fov_degrees);
// The horizontal direction that a stick (x to the right, y away) means under this camera. The
// result is as long as the stick's tilt.
RETAKE_API RetakeVec3 retake_camera_relative(RetakeQuat camera, RetakeVec2 stick);

// ---- Framing

// The classic lock-on: looks at `target` through subject + offset, from `distance` further away
// than the subject is.
RETAKE_API RetakeView retake_lock_on(RetakeVec3 subject, RetakeVec3 target, RetakeVec3 offset,
                                     double distance, double fov_degrees);

typedef struct RetakeInterest {
    double inner, outer; // the radii of a point of interest
    double importance;
} RetakeInterest;

// `importance` within the inner radius, 0 beyond the outer, and a smooth step between.
RETAKE_API double retake_interest_weight(RetakeInterest interest, double distance);

// ---- Input

typedef enum RetakeMouseRule {
    RETAKE_MOUSE_LINEAR,     // a count turns degrees_per_count x setting
    RETAKE_MOUSE_EXPONENTIAL // a count turns degrees_per_count x 10^(setting / 50)
} RetakeMouseRule;

typedef struct RetakeMouse {
    RetakeMouseRule rule;
    double degrees_per_count, setting;
} RetakeMouse;

typedef enum RetakeZoomRule {
    RETAKE_ZOOM_ANGLE,   // turning slows by the ratio of the fields of view
    RETAKE_ZOOM_TANGENT, // it slows by the ratio of the tangents of their halves
    RETAKE_ZOOM_NONE
} RetakeZoomRule;

// The degrees that one count of the mouse turns.
RETAKE_API double retake_mouse_degrees(RetakeMouse mouse);
RETAKE_API double retake_cm_per_360(RetakeMouse mouse, double dpi);
// `aspect` is width over height. With 1 / aspect, this converts horizontal to vertical.
RETAKE_API double retake_horizontal_fov(double vertical_fov, double aspect);
// What turning is multiplied by when zoomed. Both fields of view are horizontal.
RETAKE_API double retake_zoom_factor(RetakeZoomRule rule, double usual_fov, double zoomed_fov);
// Caps a stick's length at 1, takes out the dead zone (0 up to 1), and keeps its direction.
RETAKE_API RetakeVec2 retake_dead_zone(RetakeVec2 stick, double dead_zone);

#endif
