#include "characters.h"

#include <string.h>

#include "landscape.h"

// Each limb is the left one and then the right. Pitch swings a hanging limb backwards.
enum { HIPS, CHEST, HEAD, CAPE, ARM, FOREARM = ARM + 2, THIGH = FOREARM + 2, SHIN = THIGH + 2 };
enum { LEFT, RIGHT };

static const LowPolyBone bones[] = {
    {"hips", -1, {0, 0.82, 0}},          {"chest", HIPS, {0, 0.92, 0}},
    {"head", CHEST, {0, 1.38, 0}},       {"cape", CHEST, {0, 1.34, -0.17}},
    {"arm.l", CHEST, {0.3, 1.28, 0}},    {"arm.r", CHEST, {-0.3, 1.28, 0}},
    {"forearm.l", ARM, {0.33, 1.02, 0}}, {"forearm.r", ARM + RIGHT, {-0.33, 1.02, 0}},
    {"thigh.l", HIPS, {0.13, 0.78, 0}},  {"thigh.r", HIPS, {-0.13, 0.78, 0}},
    {"shin.l", THIGH, {0.13, 0.44, 0}},  {"shin.r", THIGH + RIGHT, {-0.13, 0.44, 0}},
};

// Bends both knees by `degrees`, and lowers the hips to keep the feet on the ground.
static LowPolyPose squat(double degrees, double lean) {
    LowPolyPose posture = {
        .angles = {[CHEST] = {0, lean, 0}, [HEAD] = {0, -0.6 * lean, 0}, [CAPE] = {0, 10, 0}},
        .root_offset = {0, 0.76 * (retake_cos(degrees) - 1), 0}};
    for (int side = LEFT; side <= RIGHT; side++) {
        posture.angles[THIGH + side] = (GameVector){0, -degrees, side ? -5 : 5};
        posture.angles[SHIN + side].y = 2 * degrees;
        posture.angles[ARM + side].z = side ? -12 : 12;
        posture.angles[FOREARM + side].y = -35;
    }
    return posture;
}

static LowPolyPose stride(LowPolyPose posture, double phase, double swing) {
    for (int side = LEFT; side <= RIGHT; side++) {
        double angle = 360 * phase + 180 * side;
        posture.angles[THIGH + side].y += swing * retake_sin(angle);
        posture.angles[SHIN + side].y += swing * 0.8 * (1 - retake_cos(angle + 20));
        posture.angles[ARM + side].y = -swing * retake_sin(angle);
    }
    posture.angles[CHEST].x = 0.25 * swing * retake_sin(360 * phase);
    posture.root_offset.y += swing / 1000 * (1 - retake_cos(720 * phase));
    posture.angles[CAPE].y = swing * (0.8 + 0.2 * retake_sin(720 * phase));
    return posture;
}

static LowPolyPose idle(double phase) {
    return squat(12 + 4 * retake_sin(360 * phase), 4);
}

static LowPolyPose run(double phase) {
    return stride(squat(12, 16), phase, 48);
}

static LowPolyPose crouch(double phase) {
    return stride(squat(50, 32), phase, 20);
}

static LowPolyPose aim(double phase) {
    LowPolyPose posture = idle(phase);
    posture.angles[ARM + RIGHT].y = -80;
    posture.angles[FOREARM + RIGHT].y = 0;
    return posture;
}

static LowPolyPose jump(double phase) {
    LowPolyPose posture = stride(squat(25, 8), 0.25, 30);
    posture.root_offset.y = 0;
    posture.angles[ARM].z = 60;
    posture.angles[ARM + RIGHT].z = -60;
    posture.angles[CAPE].y = 65 + 12 * retake_sin(360 * phase);
    return posture;
}

static LowPolyPose cheer(double phase) {
    LowPolyPose posture = squat(16 + 12 * retake_sin(360 * phase), -6);
    posture.angles[ARM + RIGHT] = (GameVector){0, -120 + 15 * retake_sin(360 * phase), -20};
    posture.angles[ARM].z = 50;
    return posture;
}

static LowPolyPose slash(double phase) {
    double raised = smooth_ramp(phase, 0, 0.3), struck = smooth_ramp(phase, 0.3, 0.55),
           spent = smooth_ramp(phase, 0.7, 1);
    LowPolyPose posture = squat(15 + 18 * (struck - spent), 25 * (struck - spent));
    posture.angles[CHEST].x = -50 * raised + 95 * struck - 45 * spent;
    posture.angles[ARM + RIGHT] = (GameVector){0, -150 * raised + 140 * struck + 10 * spent, -25};
    posture.angles[FOREARM + RIGHT].y = -35 + 30 * (struck - spent);
    return posture;
}

static LowPolyPose roll(double phase) {
    double tucked = smooth_ramp(phase, 0, 0.2) - smooth_ramp(phase, 0.75, 1);
    LowPolyPose posture = squat(15 + 50 * tucked, 60 * tucked);
    posture.angles[HIPS].y = 360 * smooth_ramp(phase, 0, 0.95);
    posture.root_offset.y *= 0.6;
    return posture;
}

static LowPolyPose slam(double phase) {
    double raised = smooth_ramp(phase, 0, 0.4), struck = smooth_ramp(phase, 0.48, 0.6),
           spent = smooth_ramp(phase, 0.75, 1);
    LowPolyPose posture =
        squat(12 + 40 * (struck - spent), -18 * raised + 78 * struck - 60 * spent);
    for (int side = LEFT; side <= RIGHT; side++)
        posture.angles[ARM + side].y = -165 * raised + 95 * struck + 70 * spent;
    return posture;
}

static LowPolyPose hurt(double phase) {
    double reeling = smooth_ramp(phase, 0, 0.15) - smooth_ramp(phase, 0.5, 1);
    LowPolyPose posture = squat(12 + 15 * reeling, -35 * reeling);
    posture.angles[ARM].z = 12 + 60 * reeling;
    posture.angles[ARM + RIGHT].z = -posture.angles[ARM].z;
    return posture;
}

static LowPolyPose fall(double phase) {
    double toppled = clamp_between(phase / 0.8, 0, 1) * clamp_between(phase / 0.8, 0, 1);
    LowPolyPose posture = hurt(0.3 * phase);
    posture.angles[HIPS].y = -72 * toppled;
    posture.angles[CHEST].y *= 1 - 0.6 * toppled;
    posture.root_offset = (GameVector){0, -0.6 * toppled, -0.6 * toppled};
    return posture;
}

static const LowPolyAnimation clips[] = {
    {"idle", 2, idle},   {"run", 0.6, run},     {"crouch", 1, crouch},  {"aim", 2, aim},
    {"jump", 0.4, jump}, {"cheer", 0.7, cheer}, {"slash", 0.55, slash}, {"roll", 0.6, roll},
    {"slam", 1.5, slam}, {"hurt", 0.6, hurt},   {"fall", 1.3, fall},
};

static LowPolyModel skeleton(void) {
    return (LowPolyModel){.bones = bones,
                          .bone_count = COUNT(bones),
                          .animations = clips,
                          .animation_count = COUNT(clips)};
}

// Makes the shapes that follow go with a bone, and be measured from it.
static LowPolyModel *on(LowPolyModel *sculpt, int bone) {
    sculpt->bone = bone;
    sculpt->origin = bones[bone].position;
    return sculpt;
}

void declare_knight(RetakeRecorder *recorder, const char *name, HexColor color) {
    const HexColor steel = 0xdde3ee;
    LowPolyModel body = skeleton(), *s = &body;
    add_cone(on(s, HIPS), (GameVector){0, -0.18, 0}, (GameVector){0, 0.1, 0}, 0.28, 0.2, 6, color);
    add_cone(s, (GameVector){0, 0.06, 0}, (GameVector){0, 0.14, 0}, 0.23, 0.23, 6, WOOD);
    add_ellipsoid(on(s, CHEST), (GameVector){0, 0.25, 0}, (GameVector){0.29, 0.3, 0.22}, 0, color);
    add_ellipsoid(on(s, HEAD), (GameVector){0, 0.19, 0}, (GameVector){0.23, 0.24, 0.23}, 0, steel);
    add_box(s, (GameVector){0, 0.2, 0.16}, (GameVector){0.27, 0.07, 0.13}, INK);
    add_tapered_box(s, (GameVector){0, 0.36, -0.36}, (RetakeVec2){0.03, 0.2},
                    (GameVector){0, 0.45, 0.06}, (RetakeVec2){0.08, 0.12}, color);
    add_box(on(s, CAPE), (GameVector){0, -0.36, -0.04}, (GameVector){0.44, 0.74, 0.03}, color);
    add_box(s, (GameVector){0, -0.66, -0.04}, (GameVector){0.46, 0.07, 0.05}, CREAM);
    for (int side = LEFT; side <= RIGHT; side++) {
        add_ellipsoid(on(s, ARM + side), (GameVector){0}, (GameVector){0.14, 0.12, 0.14}, 0, steel);
        add_cone(s, (GameVector){0}, (GameVector){side ? -0.03 : 0.03, -0.28, 0}, 0.075, 0.07, 5,
                 INK);
        add_cone(on(s, FOREARM + side), (GameVector){0}, (GameVector){0, -0.3, 0}, 0.07, 0.095, 5,
                 steel);
        add_cone(on(s, THIGH + side), (GameVector){0}, (GameVector){0, -0.36, 0}, 0.11, 0.085, 5,
                 INK);
        add_cone(on(s, SHIN + side), (GameVector){0, 0.03, 0}, (GameVector){0, -0.36, 0}, 0.1, 0.08,
                 5, steel);
        add_box(s, (GameVector){0, -0.385, 0.05}, (GameVector){0.15, 0.11, 0.28}, WOOD);
    }
    add_cone(on(s, FOREARM), (GameVector){0.08, -0.16, 0}, (GameVector){0.13, -0.16, 0}, 0.28, 0.25,
             8, CREAM);
    add_cone(s, (GameVector){0.13, -0.16, 0}, (GameVector){0.2, -0.16, 0}, 0.16, 0, 8, color);
    add_tapered_box(on(s, FOREARM + RIGHT), (GameVector){0, -0.28, 0.12}, (RetakeVec2){0.04, 0.14},
                    (GameVector){0, -0.42, 1.05}, (RetakeVec2){0.02, 0.06}, 0xffffff);
    add_box(s, (GameVector){0, -0.28, 0.11}, (GameVector){0.07, 0.28, 0.05}, GOLD);
    declare_model(s, recorder, name);
}

void declare_golem(RetakeRecorder *recorder, const char *name) {
    LowPolyModel body = skeleton(), *s = &body;
    add_ellipsoid(on(s, HIPS), (GameVector){0}, (GameVector){0.27, 0.18, 0.2}, 0.1, INK);
    add_ellipsoid(on(s, CHEST), (GameVector){0, 0.27, 0}, (GameVector){0.38, 0.33, 0.28}, 0.1,
                  SLATE);
    add_ellipsoid(on(s, HEAD), (GameVector){0, 0.14, 0.07}, (GameVector){0.17, 0.16, 0.17}, 0.05,
                  SLATE);
    for (int side = LEFT; side <= RIGHT; side++) {
        double out = side ? -1 : 1;
        add_cone(on(s, HEAD), (GameVector){0.1 * out, 0.22, 0.06},
                 (GameVector){0.26 * out, 0.44, 0.1}, 0.06, 0, 4, CREAM);
        add_ellipsoid(on(s, ARM + side), (GameVector){0.1 * out, 0.04, 0},
                      (GameVector){0.21, 0.19, 0.21}, 0.15, SLATE);
        add_ellipsoid(s, (GameVector){0.12 * out, 0.15, 0}, (GameVector){0.16, 0.1, 0.17}, 0.15,
                      GRASS);
        add_cone(s, (GameVector){0.1 * out, 0, 0}, (GameVector){0.12 * out, -0.3, 0}, 0.1, 0.09, 5,
                 INK);
        add_ellipsoid(on(s, FOREARM + side), (GameVector){0.1 * out, -0.24, 0},
                      (GameVector){0.18, 0.27, 0.18}, 0.15, SLATE);
        add_ellipsoid(on(s, THIGH + side), (GameVector){0.03 * out, -0.18, 0},
                      (GameVector){0.14, 0.24, 0.15}, 0.1, SLATE);
        add_cone(on(s, SHIN + side), (GameVector){0.04 * out, 0.03, 0},
                 (GameVector){0.04 * out, -0.44, 0.02}, 0.11, 0.18, 5, SLATE);
        s->material = MATERIAL_UNLIT;
        add_box(on(s, HEAD), (GameVector){0.06 * out, 0.16, 0.21}, (GameVector){0.07, 0.035, 0.06},
                0xffa030);
        s->material = MATERIAL_MATTE;
    }
    s->material = MATERIAL_UNLIT;
    add_ellipsoid(on(s, CHEST), (GameVector){0, 0.28, 0.22}, (GameVector){0.1, 0.13, 0.1}, 0,
                  0xffa030);
    declare_model(s, recorder, name);
}

void advance_animation(RetakeAnimation *animation, const char *clip, bool once, double rate) {
    const double fade_seconds = 0.12;
    if (!animation->clip || strcmp(animation->clip, clip) != 0)
        *animation = (RetakeAnimation){
            clip,           0, once, animation->clip != NULL, animation->clip, animation->time,
            animation->once};
    animation->time = round_to_float(animation->time + rate * TICK_SECONDS);
    animation->from_time = round_to_float(animation->from_time + TICK_SECONDS);
    animation->fade = fmax(animation->fade - TICK_SECONDS / fade_seconds, 0);
}
