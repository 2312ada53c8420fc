#include "people.h"

#include <string.h>

#include "nature.h"

// Each limb is the left one and then the right. Pitch swings a hanging limb backwards.
enum { HIPS, CHEST, HEAD, CAPE, ARM, FOREARM = ARM + 2, THIGH = FOREARM + 2, SHIN = THIGH + 2 };
enum { LEFT, RIGHT };

static const Bone bones[] = {
    {"hips", -1, {0, 0.82, 0}},          {"chest", HIPS, {0, 0.92, 0}},
    {"head", CHEST, {0, 1.38, 0}},       {"cape", CHEST, {0, 1.34, -0.17}},
    {"arm.l", CHEST, {0.3, 1.28, 0}},    {"arm.r", CHEST, {-0.3, 1.28, 0}},
    {"forearm.l", ARM, {0.33, 1.02, 0}}, {"forearm.r", ARM + RIGHT, {-0.33, 1.02, 0}},
    {"thigh.l", HIPS, {0.13, 0.78, 0}},  {"thigh.r", HIPS, {-0.13, 0.78, 0}},
    {"shin.l", THIGH, {0.13, 0.44, 0}},  {"shin.r", THIGH + RIGHT, {-0.13, 0.44, 0}},
};

// Bends both knees by `degrees`, and lowers the hips to keep the feet on the ground.
static Posture squat(double degrees, double lean) {
    Posture posture = {
        .angles = {[CHEST] = {0, lean, 0}, [HEAD] = {0, -0.6 * lean, 0}, [CAPE] = {0, 10, 0}},
        .shift = {0, 0.76 * (retake_cos(degrees) - 1), 0}};
    for (int side = LEFT; side <= RIGHT; side++) {
        posture.angles[THIGH + side] = (Vec){0, -degrees, side ? -5 : 5};
        posture.angles[SHIN + side].y = 2 * degrees;
        posture.angles[ARM + side].z = side ? -12 : 12;
        posture.angles[FOREARM + side].y = -35;
    }
    return posture;
}

static Posture stride(Posture posture, double phase, double swing) {
    for (int side = LEFT; side <= RIGHT; side++) {
        double angle = 360 * phase + 180 * side;
        posture.angles[THIGH + side].y += swing * retake_sin(angle);
        posture.angles[SHIN + side].y += swing * 0.8 * (1 - retake_cos(angle + 20));
        posture.angles[ARM + side].y = -swing * retake_sin(angle);
    }
    posture.angles[CHEST].x = 0.25 * swing * retake_sin(360 * phase);
    posture.shift.y += swing / 1000 * (1 - retake_cos(720 * phase));
    posture.angles[CAPE].y = swing * (0.8 + 0.2 * retake_sin(720 * phase));
    return posture;
}

static Posture idle(double phase) {
    return squat(12 + 4 * retake_sin(360 * phase), 4);
}

static Posture run(double phase) {
    return stride(squat(12, 16), phase, 48);
}

static Posture crouch(double phase) {
    return stride(squat(50, 32), phase, 20);
}

static Posture aim(double phase) {
    Posture posture = idle(phase);
    posture.angles[ARM + RIGHT].y = -80;
    posture.angles[FOREARM + RIGHT].y = 0;
    return posture;
}

static Posture jump(double phase) {
    Posture posture = stride(squat(25, 8), 0.25, 30);
    posture.shift.y = 0;
    posture.angles[ARM].z = 60;
    posture.angles[ARM + RIGHT].z = -60;
    posture.angles[CAPE].y = 65 + 12 * retake_sin(360 * phase);
    return posture;
}

static Posture cheer(double phase) {
    Posture posture = squat(16 + 12 * retake_sin(360 * phase), -6);
    posture.angles[ARM + RIGHT] = (Vec){0, -120 + 15 * retake_sin(360 * phase), -20};
    posture.angles[ARM].z = 50;
    return posture;
}

static Posture slash(double phase) {
    double raised = ramp(phase, 0, 0.3), struck = ramp(phase, 0.3, 0.55),
           spent = ramp(phase, 0.7, 1);
    Posture posture = squat(15 + 18 * (struck - spent), 25 * (struck - spent));
    posture.angles[CHEST].x = -50 * raised + 95 * struck - 45 * spent;
    posture.angles[ARM + RIGHT] = (Vec){0, -150 * raised + 140 * struck + 10 * spent, -25};
    posture.angles[FOREARM + RIGHT].y = -35 + 30 * (struck - spent);
    return posture;
}

static Posture roll(double phase) {
    double tucked = ramp(phase, 0, 0.2) - ramp(phase, 0.75, 1);
    Posture posture = squat(15 + 50 * tucked, 60 * tucked);
    posture.angles[HIPS].y = 360 * ramp(phase, 0, 0.95);
    posture.shift.y *= 0.6;
    return posture;
}

static Posture slam(double phase) {
    double raised = ramp(phase, 0, 0.4), struck = ramp(phase, 0.48, 0.6),
           spent = ramp(phase, 0.75, 1);
    Posture posture = squat(12 + 40 * (struck - spent), -18 * raised + 78 * struck - 60 * spent);
    for (int side = LEFT; side <= RIGHT; side++)
        posture.angles[ARM + side].y = -165 * raised + 95 * struck + 70 * spent;
    return posture;
}

static Posture hurt(double phase) {
    double reeling = ramp(phase, 0, 0.15) - ramp(phase, 0.5, 1);
    Posture posture = squat(12 + 15 * reeling, -35 * reeling);
    posture.angles[ARM].z = 12 + 60 * reeling;
    posture.angles[ARM + RIGHT].z = -posture.angles[ARM].z;
    return posture;
}

static Posture fall(double phase) {
    double toppled = limit(phase / 0.8, 0, 1) * limit(phase / 0.8, 0, 1);
    Posture posture = hurt(0.3 * phase);
    posture.angles[HIPS].y = -72 * toppled;
    posture.angles[CHEST].y *= 1 - 0.6 * toppled;
    posture.shift = (Vec){0, -0.6 * toppled, -0.6 * toppled};
    return posture;
}

static const Clip clips[] = {
    {"idle", 2, idle},   {"run", 0.6, run},     {"crouch", 1, crouch},  {"aim", 2, aim},
    {"jump", 0.4, jump}, {"cheer", 0.7, cheer}, {"slash", 0.55, slash}, {"roll", 0.6, roll},
    {"slam", 1.5, slam}, {"hurt", 0.6, hurt},   {"fall", 1.3, fall},
};

static Sculpt skeleton(void) {
    return (Sculpt){
        .bones = bones, .bone_count = COUNT(bones), .clips = clips, .clip_count = COUNT(clips)};
}

// Makes the shapes that follow go with a bone, and be measured from it.
static Sculpt *on(Sculpt *sculpt, int bone) {
    sculpt->bone = bone;
    sculpt->at = bones[bone].at;
    return sculpt;
}

void declare_knight(RetakeRecorder *recorder, const char *name, Color color) {
    const Color steel = 0xdde3ee;
    Sculpt body = skeleton(), *s = &body;
    sculpt_limb(on(s, HIPS), (Vec){0, -0.18, 0}, (Vec){0, 0.1, 0}, 0.28, 0.2, 6, color);
    sculpt_limb(s, (Vec){0, 0.06, 0}, (Vec){0, 0.14, 0}, 0.23, 0.23, 6, WOOD);
    sculpt_blob(on(s, CHEST), (Vec){0, 0.25, 0}, (Vec){0.29, 0.3, 0.22}, 0, color);
    sculpt_blob(on(s, HEAD), (Vec){0, 0.19, 0}, (Vec){0.23, 0.24, 0.23}, 0, steel);
    sculpt_box(s, (Vec){0, 0.2, 0.16}, (Vec){0.27, 0.07, 0.13}, INK);
    sculpt_hull(s, (Vec){0, 0.36, -0.36}, (RetakeVec2){0.03, 0.2}, (Vec){0, 0.45, 0.06},
                (RetakeVec2){0.08, 0.12}, color);
    sculpt_box(on(s, CAPE), (Vec){0, -0.36, -0.04}, (Vec){0.44, 0.74, 0.03}, color);
    sculpt_box(s, (Vec){0, -0.66, -0.04}, (Vec){0.46, 0.07, 0.05}, CREAM);
    for (int side = LEFT; side <= RIGHT; side++) {
        sculpt_blob(on(s, ARM + side), (Vec){0}, (Vec){0.14, 0.12, 0.14}, 0, steel);
        sculpt_limb(s, (Vec){0}, (Vec){side ? -0.03 : 0.03, -0.28, 0}, 0.075, 0.07, 5, INK);
        sculpt_limb(on(s, FOREARM + side), (Vec){0}, (Vec){0, -0.3, 0}, 0.07, 0.095, 5, steel);
        sculpt_limb(on(s, THIGH + side), (Vec){0}, (Vec){0, -0.36, 0}, 0.11, 0.085, 5, INK);
        sculpt_limb(on(s, SHIN + side), (Vec){0, 0.03, 0}, (Vec){0, -0.36, 0}, 0.1, 0.08, 5, steel);
        sculpt_box(s, (Vec){0, -0.385, 0.05}, (Vec){0.15, 0.11, 0.28}, WOOD);
    }
    sculpt_limb(on(s, FOREARM), (Vec){0.08, -0.16, 0}, (Vec){0.13, -0.16, 0}, 0.28, 0.25, 8, CREAM);
    sculpt_limb(s, (Vec){0.13, -0.16, 0}, (Vec){0.2, -0.16, 0}, 0.16, 0, 8, color);
    sculpt_hull(on(s, FOREARM + RIGHT), (Vec){0, -0.28, 0.12}, (RetakeVec2){0.04, 0.14},
                (Vec){0, -0.42, 1.05}, (RetakeVec2){0.02, 0.06}, 0xffffff);
    sculpt_box(s, (Vec){0, -0.28, 0.11}, (Vec){0.07, 0.28, 0.05}, GOLD);
    sculpt_declare(s, recorder, name);
}

void declare_golem(RetakeRecorder *recorder, const char *name) {
    Sculpt body = skeleton(), *s = &body;
    sculpt_blob(on(s, HIPS), (Vec){0}, (Vec){0.27, 0.18, 0.2}, 0.1, INK);
    sculpt_blob(on(s, CHEST), (Vec){0, 0.27, 0}, (Vec){0.38, 0.33, 0.28}, 0.1, SLATE);
    sculpt_blob(on(s, HEAD), (Vec){0, 0.14, 0.07}, (Vec){0.17, 0.16, 0.17}, 0.05, SLATE);
    for (int side = LEFT; side <= RIGHT; side++) {
        double out = side ? -1 : 1;
        sculpt_limb(on(s, HEAD), (Vec){0.1 * out, 0.22, 0.06}, (Vec){0.26 * out, 0.44, 0.1}, 0.06,
                    0, 4, CREAM);
        sculpt_blob(on(s, ARM + side), (Vec){0.1 * out, 0.04, 0}, (Vec){0.21, 0.19, 0.21}, 0.15,
                    SLATE);
        sculpt_blob(s, (Vec){0.12 * out, 0.15, 0}, (Vec){0.16, 0.1, 0.17}, 0.15, GRASS);
        sculpt_limb(s, (Vec){0.1 * out, 0, 0}, (Vec){0.12 * out, -0.3, 0}, 0.1, 0.09, 5, INK);
        sculpt_blob(on(s, FOREARM + side), (Vec){0.1 * out, -0.24, 0}, (Vec){0.18, 0.27, 0.18},
                    0.15, SLATE);
        sculpt_blob(on(s, THIGH + side), (Vec){0.03 * out, -0.18, 0}, (Vec){0.14, 0.24, 0.15}, 0.1,
                    SLATE);
        sculpt_limb(on(s, SHIN + side), (Vec){0.04 * out, 0.03, 0}, (Vec){0.04 * out, -0.44, 0.02},
                    0.11, 0.18, 5, SLATE);
        s->finish = GLOWING;
        sculpt_box(on(s, HEAD), (Vec){0.06 * out, 0.16, 0.21}, (Vec){0.07, 0.035, 0.06}, 0xffa030);
        s->finish = MATT;
    }
    s->finish = GLOWING;
    sculpt_blob(on(s, CHEST), (Vec){0, 0.28, 0.22}, (Vec){0.1, 0.13, 0.1}, 0, 0xffa030);
    sculpt_declare(s, recorder, name);
}

void animate(RetakeAnimation *animation, const char *clip, bool once, double rate) {
    const double fade_seconds = 0.12;
    if (!animation->clip || strcmp(animation->clip, clip) != 0)
        *animation = (RetakeAnimation){
            clip,           0, once, animation->clip != NULL, animation->clip, animation->time,
            animation->once};
    animation->time = single(animation->time + rate * STEP);
    animation->from_time = single(animation->from_time + STEP);
    animation->fade = fmax(animation->fade - STEP / fade_seconds, 0);
}
