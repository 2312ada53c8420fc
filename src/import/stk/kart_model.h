// The models of a kart's body and wheels, from the game's data or else built out of shapes.
#pragma once

#include "import/stk/sounds.h"

// The body's animation, if its driver leans. It goes from full left to straight in
// STEER_ANIMATION_MIDPOINT_SECONDS, and on to full right in as long again.
#define STEER_ANIMATION_NAME "steer"
#define STEER_ANIMATION_MIDPOINT_SECONDS 0.05

// The game's names for the wheels, indexed by KartWheel.
extern const char *const kart_wheel_names[WHEEL_COUNT];

typedef struct {
    Model model;   // empty if the kart has no such wheel
    Vec3 position; // of its hub
    double radius;
} WheelModel;

// Positions are in metres and in Retake's axes, with the ground at a height of zero.
typedef struct {
    Model body;       // its first node is the root of all the others
    Model headlights; // empty by day
    Box body_bounds;
    WheelModel wheels[WHEEL_COUNT];
    Vec3 exhausts[KART_SIDE_COUNT];
    KartEngine engine;
} KartModel;

// `name` is that of the kart's folder. `hue` is as in StkKart.
bool kart_model_read(KartModel *kart, const char *name, double hue, const KartOptions *options);
KartModel kart_model_build_stand_in(void);
void kart_model_free(KartModel *kart);
