// Logs of a game whose every tick a test decides, for the tests of measuring and reviewing.
#pragma once

#include "support.h"

// The state of the game on one tick. Before the first, the camera is at (0, 1, 10) and looks down
// -Z with a field of view of 60 degrees, and the hero, a box of 1 x 2 x 1, is at (0, 1, 0).
typedef struct {
    int number;
    double time;

    // These keep their values from the tick before.
    Vec3 camera, hero, boss; // positions
    double yaw, pitch, fov;  // in degrees; more yaw turns left
    double shake_degrees;    // added to the yaw of the shaken camera
    RetakeVec2 stick;
    const char *target; // the entity that the camera is locked on to; or NULL

    // These start each tick at zero.
    double trauma;
    double mouse; // counts to the right
    bool is_cut;
    bool is_dropped; // the tick is left out of the log
} ScriptedTick;

// Flags that say what the log holds.
enum {
    WITH_CAMERA = 1 << 0,
    WITH_SUBJECT = 1 << 1, // otherwise the hero is only an entity
    WITH_MOUSE = 1 << 2,
    WITH_STICK = 1 << 3,
    WITH_BOSS = 1 << 4,
    WITH_OWN_SHAKE = 1 << 5, // the shaken camera too
    ONLY_SHAKEN = 1 << 6,    // the shaken camera in place of the one before shake
    WITH_ROUNDING = 1 << 7,  // of times and positions, to three decimals
    AT_30_HZ = 1 << 8,
    WITH_DEFAULTS = WITH_CAMERA | WITH_SUBJECT
};

// Writes "a.jsonl", at 60 Hz from time zero, with `lines` after the declarations. `step` changes
// the state on each tick, and may be NULL.
void write_scripted_game(unsigned flags, const char *lines, double seconds,
                         void (*step)(ScriptedTick *game));

// Plays 20 s in which a review should find one fault of each kind. It needs WITH_MOUSE, WITH_BOSS
// and the lines FAULTS_WALL.
void step_with_faults(ScriptedTick *game);
// Plays the same game without the faults.
void step_without_faults(ScriptedTick *game);
#define FAULTS_WALL                                                                                \
    "{'entity':'wall','shape':'box','size':[4,4,1]}\n{'t':0,'entity':'wall','pos':[0,1,14]}\n"
