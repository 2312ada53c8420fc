// First person is third person with no arm, so one set of numbers eases between any two poses, and
// a transition that interrupts another starts from wherever that had got to.
#include "feel/strict_float.h"

#include <retake/rig.h>
#include <stdbool.h>

#include "feel/portable_math.h"

RetakeRig retake_rig_default(void) {
    const RetakeTransition gently = {RETAKE_EASE_HALF_LIFE, 0.1};
    const RetakeTransition briskly = {RETAKE_EASE_LINEAR, 0.2};
    return (RetakeRig){
        .stances =
            {
                [RETAKE_STAND] = {{-0.4, 1.6, 0}, 4, 2, {0, 1.68, 0.1}, 0.2, 55, gently},
                [RETAKE_CROUCH] = {{-0.4, 1.1, 0}, 3.2, 1.8, {0, 1.1, 0.2}, 0.2, 52, gently},
                [RETAKE_PRONE] = {{-0.3, 0.6, 0}, 2.6, 1.5, {0, 0.35, 0.6}, 0.1, 50, gently},
                [RETAKE_SHOULDER] = {{-0.65, 1.6, 0}, 1.8, 1.2, {0, 1.68, 0.1}, 0.2, 42, briskly},
                [RETAKE_SIGHTS] = {{0, 1.62, 0.3}, 0, 0, {0, 1.62, 0.3}, 0.2, 28, briskly},
            },
        .person = {RETAKE_EASE_LINEAR, 0.25},
        .follow = {0.04, 0.2, 0.05, 1.5},
        .min_pitch = -70,
        .max_pitch = 60,
        .mouse = {RETAKE_MOUSE_LINEAR, 0.022, 2},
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

double retake_arm_length(double a, double b, double pitch) {
    double across = b * retake_cos(pitch), up = a * retake_sin(pitch);
    double divisor = sqrt(across * across + up * up);
    // A flat ellipse has length only along its one axis.
    return divisor > 0 ? a * b / divisor : retake_sin(pitch) == 0 ? a : b;
}

// Starts a transition if the pose has changed, and returns the share of the way that this tick
// goes.
static double transition_weight(const RetakeRig *rig, RetakeRigState *state, int stance,
                                bool first_person, double seconds) {
    double pose = first_person ? -(stance + 1) : stance + 1;
    if (pose != state->pose) {
        bool same_person = (state->pose < 0) == first_person;
        RetakeTransition transition = same_person ? rig->stances[stance].transition : rig->person;
        state->pose = pose;
        state->ease = transition.ease;
        state->ease_seconds = transition.seconds;
    }
    if (state->ease == RETAKE_EASE_HALF_LIFE)
        return retake_half_life_weight(state->ease_seconds, seconds);
    if (state->ease == RETAKE_EASE_INSTANT || state->ease_seconds <= seconds) {
        state->ease_seconds = 0;
        return 1;
    }
    double weight = seconds / state->ease_seconds;
    state->ease_seconds -= seconds;
    return weight;
}

static void approach(double *value, double goal, double weight) {
    // Arriving for good keeps clear of denormal numbers, which some games flush to zero.
    *value = weight < 1 && fabs(goal - *value) > 1e-9 ? *value + (goal - *value) * weight : goal;
}

static void approach_vector(Vec3 *value, Vec3 goal, double weight) {
    approach(&value->x, goal.x, weight);
    approach(&value->y, goal.y, weight);
    approach(&value->z, goal.z, weight);
}

static double easing(double half_life, const RetakeRigInput *input) {
    return input->cut ? 1 : retake_half_life_weight(half_life, input->seconds);
}

static void step_pose(const RetakeRig *rig, RetakeRigState *state, const RetakeRigInput *input) {
    int name = (unsigned)input->stance < RETAKE_STANCE_COUNT ? (int)input->stance : RETAKE_STAND;
    const RetakeStance *stance = &rig->stances[name];
    bool first = input->first_person;
    double weight = transition_weight(rig, state, name, first, input->seconds);
    if (input->cut)
        weight = 1;
    Vec3 neck_base = {stance->eye.x, stance->eye.y - stance->neck, stance->eye.z};
    approach_vector(&state->pivot, first ? neck_base : stance->offset, weight);
    approach(&state->length_a, first ? 0 : stance->length_a, weight);
    approach(&state->length_b, first ? 0 : stance->length_b, weight);
    approach(&state->neck, first ? stance->neck : 0, weight);
    approach(&state->fov_degrees, stance->fov_degrees, weight);
    approach(&state->first_person, first, weight);
    approach(&state->peek, clamp(input->peek, -1, 1), easing(rig->peek_half_life, input));
    approach(&state->breath, input->holding_breath != 0, easing(rig->breath_half_life, input));
}

static double field_of_view(const RetakeRig *rig, const RetakeRigState *state) {
    return state->fov_degrees * (1 + (rig->breath_zoom - 1) * state->breath);
}

static void step_look(const RetakeRig *rig, RetakeRigState *state, const RetakeRigInput *input) {
    double usual = retake_horizontal_fov(rig->stances[RETAKE_STAND].fov_degrees, rig->aspect);
    double zoom = retake_zoom_factor(rig->zoom, usual,
                                     retake_horizontal_fov(field_of_view(rig, state), rig->aspect));
    double per_count = retake_mouse_degrees(rig->mouse);
    RetakeVec2 stick = retake_dead_zone(input->stick, rig->stick_dead_zone);
    double right = input->mouse.x * per_count + stick.x * rig->stick_speed.x * input->seconds;
    double up = stick.y * rig->stick_speed.y * input->seconds - input->mouse.y * per_count;
    state->yaw = retake_wrap(state->yaw - right * zoom - input->turn.x);
    state->pitch = clamp(state->pitch + up * zoom + input->turn.y, rig->min_pitch, rig->max_pitch);
}

// From the subject to the camera when it is not locked on.
static Vec3 free_arm(const RetakeRig *rig, const RetakeRigState *state, YawPitch aiming) {
    Vec3 pivot = vec_add(state->pivot, vec_scale(rig->peek, state->peek));
    Vec3 arm = {0, state->neck, retake_arm_length(state->length_a, state->length_b, aiming.pitch)};
    return vec_add(quat_rotate(retake_rotation(aiming.yaw, 0, 0), pivot),
                   quat_rotate(rt_yaw_pitch_rotation(aiming), arm));
}

// Eases the angles, and the camera's place in its own axes, towards the classic lock-on. So the
// camera swings round the subject, and never flies through it.
static void step_lock(const RetakeRig *rig, RetakeRigState *state, const RetakeRigInput *input) {
    Vec3 gap = vec_sub(input->target, input->subject);
    double facing = gap.x != 0 || gap.z != 0 ? retake_atan2(gap.x, gap.z) : state->yaw;
    Vec3 offset = quat_rotate(retake_rotation(facing, 0, 0), rig->lock_offset);
    Vec3 arm = retake_lock_on((Vec3){0}, gap, offset, rig->lock_distance, 0).position;
    arm = vec_lerp(arm, free_arm(rig, state, (YawPitch){state->yaw, state->pitch}),
                   state->first_person);
    YawPitch goal = rt_yaw_pitch_along(vec_sub(gap, arm));
    goal.pitch = clamp(goal.pitch, rig->min_pitch, rig->max_pitch);
    Vec3 shift = quat_rotate(quat_inverse(rt_yaw_pitch_rotation(goal)),
                             vec_sub(arm, free_arm(rig, state, goal)));
    double weight = easing(rig->lock_half_life, input);
    state->yaw = retake_wrap(state->yaw + retake_wrap(goal.yaw - state->yaw) * weight);
    approach(&state->pitch, goal.pitch, weight);
    approach_vector(&state->lock_shift, vec_scale(shift, 1 - state->first_person), weight);
}

static double finite_or_zero(double value) {
    return isfinite(value) ? value : 0;
}

static RetakeVec2 finite_pair(RetakeVec2 pair) {
    return (RetakeVec2){finite_or_zero(pair.x), finite_or_zero(pair.y)};
}

// The state is never started again, so a NaN that got into it would stay for good.
static RetakeRigInput made_finite(RetakeRigInput input, const RetakeRigState *state) {
    input.seconds = finite_or_zero(input.seconds);
    input.peek = finite_or_zero(input.peek);
    input.mouse = finite_pair(input.mouse);
    input.stick = finite_pair(input.stick);
    input.turn = finite_pair(input.turn);
    if (!isfinite(vec_length(input.subject)))
        input.subject = vec_add(state->follow.position, state->lag);
    input.locked = input.locked && isfinite(vec_length(input.target));
    return input;
}

RetakeView retake_rig_step(const RetakeRig *rig, RetakeRigState *state,
                           const RetakeRigInput *input) {
    RetakeRigInput now = made_finite(*input, state);
    now.cut = input->cut || state->pose == 0;
    step_pose(rig, state, &now);
    state->follow = now.cut ? retake_follow_start(now.subject)
                            : retake_follow_step(&rig->follow, state->follow, now.subject,
                                                 now.airborne, now.seconds);
    state->lag = vec_sub(now.subject, state->follow.position);
    if (now.locked) {
        step_lock(rig, state, &now);
    } else {
        step_look(rig, state, &now);
        approach_vector(&state->lock_shift, (Vec3){0}, easing(rig->lock_half_life, &now));
    }
    return retake_rig_view(rig, state);
}

RetakeView retake_rig_view(const RetakeRig *rig, const RetakeRigState *state) {
    YawPitch aiming = {state->yaw, state->pitch};
    Quat rotation = rt_yaw_pitch_rotation(aiming);
    Vec3 base = vec_add(state->follow.position, vec_scale(state->lag, state->first_person));
    Vec3 arm = vec_add(free_arm(rig, state, aiming), quat_rotate(rotation, state->lock_shift));
    return (RetakeView){vec_add(base, arm), rotation, field_of_view(rig, state)};
}
