// The player's camera rig (retake/rig.h).
//
// A pose is a stance in third or first person. First person is third person with no arm, so one set
// of numbers eases between any two poses, and a transition that interrupts another starts from
// wherever that one had got to.
#include "feel/strict_float.h"

#include <retake/rig.h>
#include <stdbool.h>

#include "feel/portable_math.h"

// An eased value this near its goal arrives. That keeps clear of denormal numbers, which some games
// flush to zero.
static const double ARRIVAL_DISTANCE = 1e-9;

RetakeRig retake_rig_default(void) {
    const RetakeTransition gentle_transition = {.ease = RETAKE_EASE_HALF_LIFE, .seconds = 0.1};
    const RetakeTransition quick_transition = {.ease = RETAKE_EASE_LINEAR, .seconds = 0.2};
    return (RetakeRig){
        .stances[RETAKE_STAND] = {.offset = {-0.4, 1.6, 0},
                                  .length_a = 4,
                                  .length_b = 2,
                                  .eye = {0, 1.68, 0.1},
                                  .neck = 0.2,
                                  .fov_degrees = 55,
                                  .transition = gentle_transition},
        .stances[RETAKE_CROUCH] = {.offset = {-0.4, 1.1, 0},
                                   .length_a = 3.2,
                                   .length_b = 1.8,
                                   .eye = {0, 1.1, 0.2},
                                   .neck = 0.2,
                                   .fov_degrees = 52,
                                   .transition = gentle_transition},
        .stances[RETAKE_PRONE] = {.offset = {-0.3, 0.6, 0},
                                  .length_a = 2.6,
                                  .length_b = 1.5,
                                  .eye = {0, 0.35, 0.6},
                                  .neck = 0.1,
                                  .fov_degrees = 50,
                                  .transition = gentle_transition},
        .stances[RETAKE_SHOULDER] = {.offset = {-0.65, 1.6, 0},
                                     .length_a = 1.8,
                                     .length_b = 1.2,
                                     .eye = {0, 1.68, 0.1},
                                     .neck = 0.2,
                                     .fov_degrees = 42,
                                     .transition = quick_transition},
        .stances[RETAKE_SIGHTS] = {.offset = {0, 1.62, 0.3},
                                   .length_a = 0,
                                   .length_b = 0,
                                   .eye = {0, 1.62, 0.3},
                                   .neck = 0.2,
                                   .fov_degrees = 28,
                                   .transition = quick_transition},
        .person = {.ease = RETAKE_EASE_LINEAR, .seconds = 0.25},
        .follow = {.half_life = 0.04,
                   .up_half_life = 0.2,
                   .down_half_life = 0.05,
                   .jump_height = 1.5},
        .min_pitch = -70,
        .max_pitch = 60,
        .mouse = {.rule = RETAKE_MOUSE_LINEAR, .degrees_per_count = 0.022, .setting = 2},
        .stick_dead_zone = 0.15,
        .stick_speed = {180, 120},
        .aspect = 16.0 / 9,
        .peek = {-0.4, 0, 0},
        .peek_half_life = 0.06,
        .breath_zoom = 0.85,
        .breath_half_life = 0.15,
        .lock_offset = {-1, 2.2, 0},
        .lock_distance = 4.5,
        .lock_half_life = 0.1,
    };
}

// The radius, at `pitch` degrees, of an ellipse with the level semi-axis `a` and the upright one
// `b`.
double retake_arm_length(double a, double b, double pitch) {
    const double cosine_term = b * retake_cos(pitch);
    const double sine_term = a * retake_sin(pitch);
    const double divisor = exact_sqrt(cosine_term * cosine_term + sine_term * sine_term);
    if (divisor > 0)
        return a * b / divisor;
    // A flat ellipse has length only along its one axis.
    return retake_sin(pitch) == 0 ? a : b;
}

// RetakeRigState.pose is the stance plus 1, negated in first person. So 0 means no step yet.
static double pose_code(int stance, bool is_first_person) {
    return is_first_person ? -(stance + 1) : stance + 1;
}

static void start_transition_if_needed(const RetakeRig *rig, RetakeRigState *state, int stance,
                                       bool is_first_person) {
    const double pose = pose_code(stance, is_first_person);
    if (pose == state->pose)
        return;
    const bool was_first_person = state->pose < 0;
    const RetakeTransition transition =
        was_first_person == is_first_person ? rig->stances[stance].transition : rig->person;
    state->pose = pose;
    state->ease = transition.ease;
    state->ease_seconds = transition.seconds;
}

// Returns the fraction of the remaining way to the pose that this tick covers.
static double advance_transition(RetakeRigState *state, double seconds) {
    if (state->ease == RETAKE_EASE_HALF_LIFE)
        return retake_half_life_weight(state->ease_seconds, seconds);
    if (state->ease == RETAKE_EASE_INSTANT || state->ease_seconds <= seconds) {
        state->ease_seconds = 0;
        return 1;
    }
    const double weight = seconds / state->ease_seconds;
    state->ease_seconds -= seconds;
    return weight;
}

// Moves `value` the fraction `weight` of its way to `goal`.
static void approach(double *value, double goal, double weight) {
    if (weight < 1 && fabs(goal - *value) > ARRIVAL_DISTANCE)
        *value = *value + (goal - *value) * weight;
    else
        *value = goal;
}

static void approach_vector(Vec3 *value, Vec3 goal, double weight) {
    approach(&value->x, goal.x, weight);
    approach(&value->y, goal.y, weight);
    approach(&value->z, goal.z, weight);
}

static double damping_weight(double half_life, const RetakeRigInput *input) {
    return input->cut ? 1 : retake_half_life_weight(half_life, input->seconds);
}

static void step_pose(const RetakeRig *rig, RetakeRigState *state, const RetakeRigInput *input) {
    const int stance_index =
        (unsigned)input->stance < RETAKE_STANCE_COUNT ? (int)input->stance : RETAKE_STAND;
    const RetakeStance *stance = &rig->stances[stance_index];
    const bool is_first_person = input->first_person;
    start_transition_if_needed(rig, state, stance_index, is_first_person);
    double weight = advance_transition(state, input->seconds);
    if (input->cut)
        weight = 1;

    const Vec3 neck_base = {stance->eye.x, stance->eye.y - stance->neck, stance->eye.z};
    approach_vector(&state->pivot, is_first_person ? neck_base : stance->offset, weight);
    approach(&state->length_a, is_first_person ? 0 : stance->length_a, weight);
    approach(&state->length_b, is_first_person ? 0 : stance->length_b, weight);
    approach(&state->neck, is_first_person ? stance->neck : 0, weight);
    approach(&state->fov_degrees, stance->fov_degrees, weight);
    approach(&state->first_person, is_first_person ? 1 : 0, weight);
    approach(&state->peek, clamp(input->peek, -1, 1), damping_weight(rig->peek_half_life, input));
    approach(&state->breath, input->holding_breath ? 1 : 0,
             damping_weight(rig->breath_half_life, input));
}

static double current_fov_degrees(const RetakeRig *rig, const RetakeRigState *state) {
    return state->fov_degrees * (1 + (rig->breath_zoom - 1) * state->breath);
}

static YawPitch current_angles(const RetakeRigState *state) {
    return (YawPitch){.yaw = state->yaw, .pitch = state->pitch};
}

// Turns the camera by the mouse and the stick.
static void step_free_look(const RetakeRig *rig, RetakeRigState *state,
                           const RetakeRigInput *input) {
    const double standing_fov =
        retake_horizontal_fov(rig->stances[RETAKE_STAND].fov_degrees, rig->aspect);
    const double zoomed_fov = retake_horizontal_fov(current_fov_degrees(rig, state), rig->aspect);
    const double zoom_factor = retake_zoom_factor(rig->zoom, standing_fov, zoomed_fov);
    const double degrees_per_count = retake_mouse_degrees(rig->mouse);
    const RetakeVec2 stick = retake_dead_zone(input->stick, rig->stick_dead_zone);
    const double right_degrees =
        input->mouse.x * degrees_per_count + stick.x * rig->stick_speed.x * input->seconds;
    const double up_degrees =
        stick.y * rig->stick_speed.y * input->seconds - input->mouse.y * degrees_per_count;
    state->yaw = retake_wrap(state->yaw - right_degrees * zoom_factor - input->turn.x);
    state->pitch = clamp(state->pitch + up_degrees * zoom_factor + input->turn.y, rig->min_pitch,
                         rig->max_pitch);
}

// The vector from the subject to a camera that has these angles, and is not locked on.
static Vec3 free_camera_offset(const RetakeRig *rig, const RetakeRigState *state, YawPitch angles) {
    const Vec3 pivot = vec_add(state->pivot, vec_scale(rig->peek, state->peek));
    const Vec3 arm = {0, state->neck,
                      retake_arm_length(state->length_a, state->length_b, angles.pitch)};
    return vec_add(quat_rotate(retake_rotation(angles.yaw, 0, 0), pivot),
                   quat_rotate(rt_yaw_pitch_rotation(angles), arm));
}

// The vector from the subject to a camera that is fully locked on. In first person the camera
// stays at the eye.
static Vec3 locked_camera_offset(const RetakeRig *rig, const RetakeRigState *state,
                                 Vec3 to_target) {
    const bool is_target_overhead = to_target.x == 0 && to_target.z == 0;
    const double target_yaw =
        is_target_overhead ? state->yaw : retake_atan2(to_target.x, to_target.z);
    const Vec3 lock_offset = quat_rotate(retake_rotation(target_yaw, 0, 0), rig->lock_offset);
    const Vec3 third_person_offset =
        retake_lock_on((Vec3){0}, to_target, lock_offset, rig->lock_distance, 0).position;
    return vec_lerp(third_person_offset, free_camera_offset(rig, state, current_angles(state)),
                    state->first_person);
}

// Eases the angles, and the camera's shift along its own axes, towards the view of retake_lock_on.
// So the camera swings round the subject, and never flies through it.
static void step_lock_on(const RetakeRig *rig, RetakeRigState *state, const RetakeRigInput *input) {
    const Vec3 to_target = vec_sub(input->target, input->subject);
    const Vec3 goal_offset = locked_camera_offset(rig, state, to_target);
    YawPitch goal_angles = rt_yaw_pitch_along(vec_sub(to_target, goal_offset));
    goal_angles.pitch = clamp(goal_angles.pitch, rig->min_pitch, rig->max_pitch);
    const Vec3 goal_shift =
        quat_rotate(quat_inverse(rt_yaw_pitch_rotation(goal_angles)),
                    vec_sub(goal_offset, free_camera_offset(rig, state, goal_angles)));
    const double weight = damping_weight(rig->lock_half_life, input);
    state->yaw = retake_wrap(state->yaw + retake_wrap(goal_angles.yaw - state->yaw) * weight);
    approach(&state->pitch, goal_angles.pitch, weight);
    approach_vector(&state->lock_shift, vec_scale(goal_shift, 1 - state->first_person), weight);
}

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static RetakeVec2 finite_pair(RetakeVec2 pair) {
    return (RetakeVec2){finite_or_zero(pair.x), finite_or_zero(pair.y)};
}

// The state is never reset, so a NaN that got into it would stay for good.
static RetakeRigInput without_non_finite_values(RetakeRigInput input, const RetakeRigState *state) {
    input.seconds = finite_or_zero(input.seconds);
    input.peek = finite_or_zero(input.peek);
    input.mouse = finite_pair(input.mouse);
    input.stick = finite_pair(input.stick);
    input.turn = finite_pair(input.turn);
    if (!isfinite(vec_length(input.subject)))
        input.subject = vec_add(state->follow.position, state->lag);
    if (!isfinite(vec_length(input.target)))
        input.locked = false;
    return input;
}

RetakeView retake_rig_step(const RetakeRig *rig, RetakeRigState *state,
                           const RetakeRigInput *input) {
    RetakeRigInput safe_input = without_non_finite_values(*input, state);
    const bool is_first_step = state->pose == 0;
    if (is_first_step)
        safe_input.cut = true;
    step_pose(rig, state, &safe_input);

    if (safe_input.cut)
        state->follow = retake_follow_start(safe_input.subject);
    else
        state->follow = retake_follow_step(&rig->follow, state->follow, safe_input.subject,
                                           safe_input.airborne, safe_input.seconds);
    state->lag = vec_sub(safe_input.subject, state->follow.position);

    if (safe_input.locked) {
        step_lock_on(rig, state, &safe_input);
    } else {
        step_free_look(rig, state, &safe_input);
        approach_vector(&state->lock_shift, (Vec3){0},
                        damping_weight(rig->lock_half_life, &safe_input));
    }
    return retake_rig_view(rig, state);
}

RetakeView retake_rig_view(const RetakeRig *rig, const RetakeRigState *state) {
    const YawPitch angles = current_angles(state);
    const Quat rotation = rt_yaw_pitch_rotation(angles);
    // An eye never lags, so first person cancels the lag of the following.
    const Vec3 anchor = vec_add(state->follow.position, vec_scale(state->lag, state->first_person));
    const Vec3 offset =
        vec_add(free_camera_offset(rig, state, angles), quat_rotate(rotation, state->lock_shift));
    return (RetakeView){.position = vec_add(anchor, offset),
                        .rotation = rotation,
                        .fov_degrees = current_fov_degrees(rig, state)};
}
