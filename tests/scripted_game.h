// For the tests of reviewing: recordings whose every tick a test decides, and the reports on them.
#pragma once

#include "support.h"

// One tick. Before the first, the camera is at (0, 1, 10) looking down -Z with a field of view of
// 60, and the hero, a box of 1 x 2 x 1, is at (0, 1, 0). Values are kept from the tick before, but
// for those after `trauma`.
typedef struct {
    int number;
    double time;
    Vec3 camera, hero, boss;
    double yaw, pitch, fov; // more yaw turns left
    double shake_degrees;   // degrees of yaw, for WITH_OWN_SHAKE
    RetakeVec2 stick;
    const char *target;
    double trauma, mouse;
    bool is_cut, is_dropped;
} ScriptedTick;

enum {
    WITH_CAMERA = 1,
    WITH_SUBJECT = 2, // otherwise the hero is only an entity
    WITH_MOUSE = 4,
    WITH_STICK = 8,
    WITH_BOSS = 16,
    WITH_OWN_SHAKE = 32,
    ONLY_SHAKEN = 64,
    WITH_ROUNDING = 128, // of times and places to three decimals
    AT_30_HZ = 256,
    WITH_DEFAULTS = WITH_CAMERA | WITH_SUBJECT
};

// Writes "a.jsonl", at 60 Hz from zero, with `lines` after the declarations.
void write_scripted_game(unsigned parts, const char *lines, double seconds,
                         void (*step)(ScriptedTick *game));
// A step that plants one fault of each kind in 20 s, given WITH_MOUSE, WITH_BOSS and FAULTS_WALL;
// and one for the same play without them.
void step_with_faults(ScriptedTick *game);
void step_without_faults(ScriptedTick *game);
#define FAULTS_WALL                                                                                \
    "{'entity':'wall','shape':'box','size':[4,4,1]}\n{'t':0,'entity':'wall','pos':[0,1,14]}\n"

// Reviews "a.jsonl" into "r.json". These then read that.
void run_review(const char *options);
json_t *review_json(const char *path);
double review_figure(const char *name);           // fails the test if it is unavailable
const char *unavailable_reason(const char *name); // and this, if it is not
double tick_value(const char *column, size_t tick);
double finding_value(const char *kind, const char *key); // of the only one of its kind
