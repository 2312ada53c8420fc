// The characters' skeleton, clips and models. The plain numbers in this file are the art's: angles
// in degrees, sizes in metres, and phases of a clip from 0 to 1. retake_sin and retake_cos take
// degrees.
#include "characters.h"

#include <string.h>

#include "landscape.h"

// The index of a limb's bone is a sum, such as ARM + LEFT. More pitch swings a hanging limb
// backwards.
enum { HIPS, CHEST, HEAD, CAPE, ARM, FOREARM = ARM + 2, THIGH = FOREARM + 2, SHIN = THIGH + 2 };
enum { LEFT, RIGHT };

enum { STEEL = 0xdde3ee, EMBER = 0xffa030 };

static const LowPolyBone bones[] = {
    [HIPS] = {.name = "hips", .parent = NO_PARENT_BONE, .position = {0, 0.82, 0}},
    [CHEST] = {.name = "chest", .parent = HIPS, .position = {0, 0.92, 0}},
    [HEAD] = {.name = "head", .parent = CHEST, .position = {0, 1.38, 0}},
    [CAPE] = {.name = "cape", .parent = CHEST, .position = {0, 1.34, -0.17}},
    [ARM + LEFT] = {.name = "arm.l", .parent = CHEST, .position = {0.3, 1.28, 0}},
    [ARM + RIGHT] = {.name = "arm.r", .parent = CHEST, .position = {-0.3, 1.28, 0}},
    [FOREARM + LEFT] = {.name = "forearm.l", .parent = ARM + LEFT, .position = {0.33, 1.02, 0}},
    [FOREARM + RIGHT] = {.name = "forearm.r", .parent = ARM + RIGHT, .position = {-0.33, 1.02, 0}},
    [THIGH + LEFT] = {.name = "thigh.l", .parent = HIPS, .position = {0.13, 0.78, 0}},
    [THIGH + RIGHT] = {.name = "thigh.r", .parent = HIPS, .position = {-0.13, 0.78, 0}},
    [SHIN + LEFT] = {.name = "shin.l", .parent = THIGH + LEFT, .position = {0.13, 0.44, 0}},
    [SHIN + RIGHT] = {.name = "shin.r", .parent = THIGH + RIGHT, .position = {-0.13, 0.44, 0}},
};

// The sign of X on that side of the body.
static double side_sign(int side) {
    return side == LEFT ? 1 : -1;
}

// ---- Clips

// Bends both legs, and lowers the hips to keep the feet on the ground.
static LowPolyPose squat(double thigh_degrees, double lean_degrees) {
    const double leg_length = 0.76;
    LowPolyPose pose = {.root_offset.y = leg_length * (retake_cos(thigh_degrees) - 1)};
    pose.bones[CHEST].pitch = lean_degrees;
    pose.bones[HEAD].pitch = -0.6 * lean_degrees;
    pose.bones[CAPE].pitch = 10;
    for (int side = LEFT; side <= RIGHT; side++) {
        pose.bones[THIGH + side].pitch = -thigh_degrees;
        pose.bones[THIGH + side].roll = 5 * side_sign(side);
        pose.bones[SHIN + side].pitch = 2 * thigh_degrees;
        pose.bones[ARM + side].roll = 12 * side_sign(side);
        pose.bones[FOREARM + side].pitch = -35;
    }
    return pose;
}

// Adds a walk cycle to a pose.
static LowPolyPose with_stride(LowPolyPose pose, double phase, double swing_degrees) {
    for (int side = LEFT; side <= RIGHT; side++) {
        const double cycle_degrees = 360 * phase + 180 * side;
        pose.bones[THIGH + side].pitch += swing_degrees * retake_sin(cycle_degrees);
        pose.bones[SHIN + side].pitch += swing_degrees * 0.8 * (1 - retake_cos(cycle_degrees + 20));
        pose.bones[ARM + side].pitch = -swing_degrees * retake_sin(cycle_degrees);
    }
    pose.bones[CHEST].yaw = 0.25 * swing_degrees * retake_sin(360 * phase);
    pose.root_offset.y += swing_degrees / 1000 * (1 - retake_cos(720 * phase));
    pose.bones[CAPE].pitch = swing_degrees * (0.8 + 0.2 * retake_sin(720 * phase));
    return pose;
}

static LowPolyPose idle_pose(double phase) {
    return squat(12 + 4 * retake_sin(360 * phase), 4);
}

static LowPolyPose run_pose(double phase) {
    return with_stride(squat(12, 16), phase, 48);
}

static LowPolyPose crouch_pose(double phase) {
    return with_stride(squat(50, 32), phase, 20);
}

static LowPolyPose aim_pose(double phase) {
    LowPolyPose pose = idle_pose(phase);
    pose.bones[ARM + RIGHT].pitch = -80;
    pose.bones[FOREARM + RIGHT].pitch = 0;
    return pose;
}

static LowPolyPose jump_pose(double phase) {
    LowPolyPose pose = with_stride(squat(25, 8), 0.25, 30);
    pose.root_offset.y = 0;
    pose.bones[ARM + LEFT].roll = 60;
    pose.bones[ARM + RIGHT].roll = -60;
    pose.bones[CAPE].pitch = 65 + 12 * retake_sin(360 * phase);
    return pose;
}

static LowPolyPose cheer_pose(double phase) {
    LowPolyPose pose = squat(16 + 12 * retake_sin(360 * phase), -6);
    pose.bones[ARM + RIGHT].pitch = -120 + 15 * retake_sin(360 * phase);
    pose.bones[ARM + RIGHT].roll = -20;
    pose.bones[ARM + LEFT].roll = 50;
    return pose;
}

// An attack has three stages, each of which goes from 0 to 1 in its turn.
static LowPolyPose slash_pose(double phase) {
    const double wind_up = smooth_ramp(phase, 0, 0.3);
    const double strike = smooth_ramp(phase, 0.3, 0.55);
    const double recovery = smooth_ramp(phase, 0.7, 1);
    LowPolyPose pose = squat(15 + 18 * (strike - recovery), 25 * (strike - recovery));
    pose.bones[CHEST].yaw = -50 * wind_up + 95 * strike - 45 * recovery;
    pose.bones[ARM + RIGHT].pitch = -150 * wind_up + 140 * strike + 10 * recovery;
    pose.bones[ARM + RIGHT].roll = -25;
    pose.bones[FOREARM + RIGHT].pitch = -35 + 30 * (strike - recovery);
    return pose;
}

static LowPolyPose slam_pose(double phase) {
    const double wind_up = smooth_ramp(phase, 0, 0.4);
    const double strike = smooth_ramp(phase, 0.48, 0.6);
    const double recovery = smooth_ramp(phase, 0.75, 1);
    LowPolyPose pose =
        squat(12 + 40 * (strike - recovery), -18 * wind_up + 78 * strike - 60 * recovery);
    for (int side = LEFT; side <= RIGHT; side++)
        pose.bones[ARM + side].pitch = -165 * wind_up + 95 * strike + 70 * recovery;
    return pose;
}

static LowPolyPose roll_pose(double phase) {
    const double tuck = smooth_ramp(phase, 0, 0.2) - smooth_ramp(phase, 0.75, 1);
    LowPolyPose pose = squat(15 + 50 * tuck, 60 * tuck);
    pose.bones[HIPS].pitch = 360 * smooth_ramp(phase, 0, 0.95);
    pose.root_offset.y *= 0.6;
    return pose;
}

static LowPolyPose hurt_pose(double phase) {
    const double recoil = smooth_ramp(phase, 0, 0.15) - smooth_ramp(phase, 0.5, 1);
    LowPolyPose pose = squat(12 + 15 * recoil, -35 * recoil);
    for (int side = LEFT; side <= RIGHT; side++)
        pose.bones[ARM + side].roll = (12 + 60 * recoil) * side_sign(side);
    return pose;
}

static LowPolyPose fall_pose(double phase) {
    const double progress = clamp_between(phase / 0.8, 0, 1);
    const double topple = progress * progress;
    LowPolyPose pose = hurt_pose(0.3 * phase);
    pose.bones[HIPS].pitch = -72 * topple;
    pose.bones[CHEST].pitch *= 1 - 0.6 * topple;
    pose.root_offset = vec3(0, -0.6 * topple, -0.6 * topple);
    return pose;
}

static const LowPolyAnimation animations[] = {
    {.name = "idle", .seconds = 2, .pose_at = idle_pose},
    {.name = "run", .seconds = 0.6, .pose_at = run_pose},
    {.name = "crouch", .seconds = 1, .pose_at = crouch_pose},
    {.name = "aim", .seconds = 2, .pose_at = aim_pose},
    {.name = "jump", .seconds = 0.4, .pose_at = jump_pose},
    {.name = "cheer", .seconds = 0.7, .pose_at = cheer_pose},
    {.name = "slash", .seconds = 0.55, .pose_at = slash_pose},
    {.name = "roll", .seconds = 0.6, .pose_at = roll_pose},
    {.name = "slam", .seconds = 1.5, .pose_at = slam_pose},
    {.name = "hurt", .seconds = 0.6, .pose_at = hurt_pose},
    {.name = "fall", .seconds = 1.3, .pose_at = fall_pose},
};

void advance_animation(RetakeAnimation *animation, const char *clip, bool plays_once,
                       double speed) {
    const double fade_seconds = 0.12;
    const RetakeAnimation previous = *animation;
    if (!previous.clip || strcmp(previous.clip, clip) != 0) {
        *animation = (RetakeAnimation){
            .clip = clip,
            .once = plays_once,
            .fade = previous.clip ? 1 : 0,
            .from_clip = previous.clip,
            .from_time = previous.time,
            .from_once = previous.once,
        };
    }
    animation->time = round_to_float(animation->time + speed * TICK_SECONDS);
    animation->from_time = round_to_float(animation->from_time + TICK_SECONDS);
    animation->fade = fmax(animation->fade - TICK_SECONDS / fade_seconds, 0);
}

// ---- Models

static LowPolyModel empty_character(void) {
    return (LowPolyModel){.bones = bones,
                          .bone_count = COUNT(bones),
                          .animations = animations,
                          .animation_count = COUNT(animations)};
}

// The next shapes follow this bone, and are measured from it.
static void select_bone(LowPolyModel *model, int bone) {
    model->bone = bone;
    model->origin = bones[bone].position;
}

static void add_knight_body(LowPolyModel *model, HexColor color) {
    select_bone(model, HIPS);
    add_cone(model, vec3(0, -0.18, 0), vec3(0, 0.1, 0), 0.28, 0.2, 6, color); // tunic
    add_cone(model, vec3(0, 0.06, 0), vec3(0, 0.14, 0), 0.23, 0.23, 6, WOOD); // belt
    select_bone(model, CHEST);
    add_ellipsoid(model, vec3(0, 0.25, 0), vec3(0.29, 0.3, 0.22), 0, color);
    select_bone(model, HEAD);
    add_ellipsoid(model, vec3(0, 0.19, 0), vec3(0.23, 0.24, 0.23), 0, STEEL); // helmet
    add_box(model, vec3(0, 0.2, 0.16), vec3(0.27, 0.07, 0.13), INK);          // visor
    add_tapered_box(model, vec3(0, 0.36, -0.36), vec2(0.03, 0.2), vec3(0, 0.45, 0.06),
                    vec2(0.08, 0.12), color); // plume
    select_bone(model, CAPE);
    add_box(model, vec3(0, -0.36, -0.04), vec3(0.44, 0.74, 0.03), color);
    add_box(model, vec3(0, -0.66, -0.04), vec3(0.46, 0.07, 0.05), CREAM); // hem
}

static void add_knight_limbs(LowPolyModel *model, int side) {
    select_bone(model, ARM + side);
    add_ellipsoid(model, ZERO_VECTOR, vec3(0.14, 0.12, 0.14), 0, STEEL); // shoulder
    add_cone(model, ZERO_VECTOR, vec3(0.03 * side_sign(side), -0.28, 0), 0.075, 0.07, 5, INK);
    select_bone(model, FOREARM + side);
    add_cone(model, ZERO_VECTOR, vec3(0, -0.3, 0), 0.07, 0.095, 5, STEEL);
    select_bone(model, THIGH + side);
    add_cone(model, ZERO_VECTOR, vec3(0, -0.36, 0), 0.11, 0.085, 5, INK);
    select_bone(model, SHIN + side);
    add_cone(model, vec3(0, 0.03, 0), vec3(0, -0.36, 0), 0.1, 0.08, 5, STEEL);
    add_box(model, vec3(0, -0.385, 0.05), vec3(0.15, 0.11, 0.28), WOOD); // boot
}

static void add_shield_and_sword(LowPolyModel *model, HexColor color) {
    select_bone(model, FOREARM + LEFT);
    add_cone(model, vec3(0.08, -0.16, 0), vec3(0.13, -0.16, 0), 0.28, 0.25, 8, CREAM);
    add_cone(model, vec3(0.13, -0.16, 0), vec3(0.2, -0.16, 0), 0.16, 0, 8, color);
    select_bone(model, FOREARM + RIGHT);
    add_tapered_box(model, vec3(0, -0.28, 0.12), vec2(0.04, 0.14), vec3(0, -0.42, 1.05),
                    vec2(0.02, 0.06), WHITE);
    add_box(model, vec3(0, -0.28, 0.11), vec3(0.07, 0.28, 0.05), GOLD);
}

void declare_knight(RetakeRecorder *recorder, const char *asset_name, HexColor color) {
    LowPolyModel model = empty_character();
    add_knight_body(&model, color);
    add_knight_limbs(&model, LEFT);
    add_knight_limbs(&model, RIGHT);
    add_shield_and_sword(&model, color);
    declare_model(&model, recorder, asset_name);
}

// Adds a horn, an arm, a leg and an eye.
static void add_golem_side(LowPolyModel *model, int side) {
    const double sign = side_sign(side);
    select_bone(model, HEAD);
    add_cone(model, vec3(0.1 * sign, 0.22, 0.06), vec3(0.26 * sign, 0.44, 0.1), 0.06, 0, 4, CREAM);
    select_bone(model, ARM + side);
    add_ellipsoid(model, vec3(0.1 * sign, 0.04, 0), vec3(0.21, 0.19, 0.21), 0.15, SLATE);
    add_ellipsoid(model, vec3(0.12 * sign, 0.15, 0), vec3(0.16, 0.1, 0.17), 0.15, GRASS); // moss
    add_cone(model, vec3(0.1 * sign, 0, 0), vec3(0.12 * sign, -0.3, 0), 0.1, 0.09, 5, INK);
    select_bone(model, FOREARM + side);
    add_ellipsoid(model, vec3(0.1 * sign, -0.24, 0), vec3(0.18, 0.27, 0.18), 0.15, SLATE);
    select_bone(model, THIGH + side);
    add_ellipsoid(model, vec3(0.03 * sign, -0.18, 0), vec3(0.14, 0.24, 0.15), 0.1, SLATE);
    select_bone(model, SHIN + side);
    add_cone(model, vec3(0.04 * sign, 0.03, 0), vec3(0.04 * sign, -0.44, 0.02), 0.11, 0.18, 5,
             SLATE);
    select_bone(model, HEAD);
    model->material = MATERIAL_UNLIT;
    add_box(model, vec3(0.06 * sign, 0.16, 0.21), vec3(0.07, 0.035, 0.06), EMBER);
    model->material = MATERIAL_MATTE;
}

void declare_golem(RetakeRecorder *recorder, const char *asset_name) {
    LowPolyModel model = empty_character();
    select_bone(&model, HIPS);
    add_ellipsoid(&model, ZERO_VECTOR, vec3(0.27, 0.18, 0.2), 0.1, INK);
    select_bone(&model, CHEST);
    add_ellipsoid(&model, vec3(0, 0.27, 0), vec3(0.38, 0.33, 0.28), 0.1, SLATE);
    select_bone(&model, HEAD);
    add_ellipsoid(&model, vec3(0, 0.14, 0.07), vec3(0.17, 0.16, 0.17), 0.05, SLATE);
    add_golem_side(&model, LEFT);
    add_golem_side(&model, RIGHT);
    select_bone(&model, CHEST);
    model.material = MATERIAL_UNLIT;
    add_ellipsoid(&model, vec3(0, 0.28, 0.22), vec3(0.1, 0.13, 0.1), 0, EMBER); // glowing core
    declare_model(&model, recorder, asset_name);
}
