// How a player's legs, torso and head turn. The game does not send this: the legs and the torso
// swing after the view.
#pragma once

#include "import/quake3/animation_set.h"
#include "import/quake3/player_path.h"

typedef struct {
    double degrees;
    bool is_turning;
} SwingAngle;

typedef struct {
    SwingAngle legs_yaw, torso_yaw, torso_pitch;
} Posture;

// Facing where the frame looks.
Posture posture_start(const PlayerFrame *frame);
void posture_advance(Posture *posture, const PlayerFrame *from, const PlayerFrame *to,
                     double seconds);

// Each is relative to the part before, and the legs to the view's yaw. They are in the game's axes.
typedef struct {
    Quat legs, torso, head;
} PartTurns;

PartTurns posture_turns(const Posture *posture, const PlayerFrame *frame, const AnimationSet *set,
                        double pain_roll_degrees);
