// What a take puts in the world, and where it all is at any world time.
#pragma once

#include "model/model.h"
#include "scene/environment.h"
#include "take/sample.h"

// An entity, or the level.
typedef struct {
    const char *name;
    int track;  // -1 for the level
    int parent; // an earlier body; LEVEL_BODY for an entity without one
    Box bounds; // of its own parts, in its own space
} Body;

enum { LEVEL_BODY };

// Triangles fixed to a body.
typedef struct {
    int body;
    size_t primitive;  // of the scene's
    Material material; // its image is the scene's
    Affine local;      // into the body's space
    bool shadowless;
} Part;

typedef struct {
    Take *take;
    Environment environment;
    Model art; // the primitives and images of every model; nothing else in it is used
    ARRAY(Body) bodies;
    ARRAY(Part) parts;
    int *body_of_track;
} Scene;

// The take must outlive the scene. A model lost to damage becomes a box.
Scene *scene_create(Take *take, Report *report);
void scene_destroy(Scene *scene);

typedef struct {
    Affine world;
    bool exists;
} Placement;

Placement scene_place(const Scene *scene, int body, Moment moment);
void scene_place_all(const Scene *scene, Moment moment, Placement *placements); // one for each body

// The body of an entity, or -1 with an error that suggests a name.
int scene_find(const Scene *scene, const char *name, Report *report);
// A body's bounds in its own space. One with no parts takes those of its children, as they start.
Box scene_bounds(const Scene *scene, int body);
// The entity that travels furthest, or -1 if there is none.
int scene_busiest(const Scene *scene);
