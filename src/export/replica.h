// A replay's scene as nodes of a model that is to be written, and the keys that move them.
#pragma once

#include "export/keys.h"
#include "scene/bend.h"

// The keys of a node's position, rotation and scale.
typedef struct {
    Keys keys[3];
    Transform latest;
    bool has_rest;
} Movement;

#define MOVEMENT_EMPTY                                                                             \
    ((Movement){{{PATH_POSITION, 3}, {PATH_ROTATION, 4}, {PATH_SCALE, 3}},                         \
                {.rotation = QUAT_IDENTITY}})
void movement_add(Movement *movement, double time, Transform now, bool is_frame);
// Adds the channels that change, or all if `whole`, to the model's one animation.
void movement_finish(Movement *movement, Model *model, int node, bool whole);

typedef struct {
    const Part *part;
    int node;
    Keys keys;
} Morphing;

typedef struct {
    const Scene *scene;
    int first_node; // that of the level; the other bodies follow in order
    Movement *movements;
    ARRAY(Morphing) morphings;
    Placement *placements;
    Bend bend;
} Replica;

// The model borrows the scene's primitives and images: see replica_release.
Replica replica_build(const Scene *scene, bool wants_stage, Model *model);
// With no moment, it is out of sight.
void replica_pose(Replica *replica, Model *model, double time, const Moment *moment, bool is_frame);
// Adds its channels to the model's one animation, and frees it.
void replica_finish(Replica *replica, Model *model);
// Frees a model that replicas were built in.
void replica_release(Model *model);
