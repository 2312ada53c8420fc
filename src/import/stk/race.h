// A .replay file, as it is written. SuperTuxKart's axes are left-handed, with +X to the right.
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

enum { WHEEL_COUNT = 4 }; // front right, front left, rear right, rear left

typedef struct {
    double time;
    Vec3 position;
    Quat rotation;
    double speed;    // m/s
    double steering; // -1..1, positive to the right
    double suspension[WHEEL_COUNT];
    int skid; // 1, 2: charging to the left, right; 3, 4: the boost that follows
    bool nitro, zipper, jumping;
    bool sparks, red_sparks; // of a skid that has earned a boost, and a greater one
} KartState;

typedef struct {
    char *folder, *player; // `player` may be NULL
    ARRAY(KartState) states;
} StkKart;

typedef struct {
    char *track;
    bool reverse, egg_hunt, has_gifts;
    ARRAY(StkKart) karts;
} StkRace;

// Free the race even on failure.
bool stk_race_read(const char *path, StkRace *race, Report *report);
void stk_race_free(StkRace *race);

// To Retake's axes.
static inline Vec3 stk_vector(Vec3 v) {
    return (Vec3){-v.x, v.y, v.z};
}

static inline Quat stk_rotation(Quat q) {
    return (Quat){q.x, -q.y, -q.z, q.w};
}

// `angles` are degrees about X, then Y, then Z.
Affine stk_transform(Vec3 position, Vec3 angles, Vec3 scale);
