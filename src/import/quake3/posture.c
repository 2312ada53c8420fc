// Turns the legs and the torso after the view, and leans the legs into the motion.
#include "import/quake3/posture.h"

typedef struct {
    double tolerance; // the error at which it starts to turn
    double max_error;
    double degrees_per_second;
} SwingRule;

static const SwingRule LEGS_YAW = {40, 90, 300}, TORSO_YAW = {25, 90, 300},
                       TORSO_PITCH = {15, 30, 100};
static const double TORSO_PITCH_SHARE = 0.75, TORSO_YAW_SHARE = 0.25;
static const double LEAN_DEGREES_PER_SPEED = 0.05;

static void swing(SwingAngle *angle, double goal, const SwingRule *rule, double seconds) {
    const double error = remainder(goal - angle->degrees, 360);
    angle->is_turning |= fabs(error) > rule->tolerance;
    if (!angle->is_turning)
        return;
    double step = rule->degrees_per_second * seconds;
    if (fabs(error) >= rule->tolerance)
        step *= 2;
    else if (fabs(error) < rule->tolerance / 2)
        step /= 2;
    angle->is_turning = step < fabs(error);
    angle->degrees = goal - copysign(clamp(fabs(error) - step, 0, rule->max_error), error);
}

// The legs point along the direction of movement, which is one of eight.
static double legs_offset(const QuakeEntityState *state) {
    static const double offsets[] = {0, 22, 45, -22, 0, 22, -45, -22};
    return state->flags & QUAKE_FLAG_DEAD ? 0 : offsets[(int)state->second_angles[ANGLE_YAW] & 7];
}

Posture posture_start(const PlayerFrame *frame) {
    return (Posture){.legs_yaw.degrees = frame->angles.y + legs_offset(frame->state),
                     .torso_yaw.degrees = frame->angles.y,
                     .torso_pitch.degrees = TORSO_PITCH_SHARE * remainder(frame->angles.x, 360)};
}

void posture_advance(Posture *posture, const PlayerFrame *from, const PlayerFrame *to,
                     double seconds) {
    enum { STEP_COUNT = 5 };
    const int torso = animation_number(to->state->torso_animation);
    const bool is_idle = animation_number(to->state->legs_animation) == LEGS_IDLE &&
                         (torso == TORSO_STAND || torso == TORSO_MELEE_STAND);
    const double offset = legs_offset(to->state);
    for (int step = 1; step <= STEP_COUNT; step++) {
        const Vec3 view = quake_blend_angles(from->angles, to->angles, (double)step / STEP_COUNT);
        posture->legs_yaw.is_turning |= !is_idle;
        posture->torso_yaw.is_turning |= !is_idle;
        posture->torso_pitch.is_turning |= !is_idle;
        swing(&posture->legs_yaw, view.y + offset, &LEGS_YAW, seconds / STEP_COUNT);
        swing(&posture->torso_yaw, view.y + TORSO_YAW_SHARE * offset, &TORSO_YAW,
              seconds / STEP_COUNT);
        swing(&posture->torso_pitch, TORSO_PITCH_SHARE * remainder(view.x, 360), &TORSO_PITCH,
              seconds / STEP_COUNT);
    }
}

PartTurns posture_turns(const Posture *posture, const PlayerFrame *frame, const AnimationSet *set,
                        double pain_roll_degrees) {
    const double max_lean_degrees = 45; // the game has no limit, and a jump pad lays a player flat
    const Vec3 torso = {set->has_fixed_torso ? 0 : posture->torso_pitch.degrees,
                        posture->torso_yaw.degrees, pain_roll_degrees};
    Vec3 legs = {0, set->has_fixed_legs ? torso.y : posture->legs_yaw.degrees, 0};
    if (!set->has_fixed_legs) {
        const Vec3 lean = vec_scale(frame->velocity, LEAN_DEGREES_PER_SPEED);
        legs = (Vec3){
            clamp(vec_dot(lean, quake_forward(legs)), -max_lean_degrees, max_lean_degrees), legs.y,
            clamp(-vec_dot(lean, quake_left(legs)), -max_lean_degrees, max_lean_degrees)};
    }
    return (PartTurns){.legs = quake_rotation(vec_sub(legs, (Vec3){0, frame->angles.y, 0})),
                       .torso = quake_rotation(vec_sub(torso, legs)),
                       .head = quake_rotation(vec_sub(frame->angles, torso))};
}
