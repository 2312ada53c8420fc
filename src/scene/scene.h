// What a take puts in the world, and where it all is at any world time.
#pragma once

#include "scene/environment.h"
#include "scene/playback.h"

// An entity, the level, or a node of a figure.
typedef struct {
    const char *name;
    int track;  // -1 for the level, and for a node that no joint entity drives
    int parent; // an earlier body; LEVEL_BODY for an entity without one
    Box bounds; // of its own parts, in its own space. A figure has those of its whole rest pose
    int figure; // that it is, or is a node of; or -1
    bool is_node;
    unsigned given;   // the flags of a joint entity's first row
    Vec3 usual_scale; // in the world
} Body;

enum { LEVEL_BODY };

// An entity whose model's nodes move. Each node has a body, and they follow its own in order.
typedef struct {
    int body;
    int track; // of its animation, or -1
    Puppet *puppet;
} Figure;

static inline int figure_body(const Figure *figure, int node) {
    return figure->body + 1 + node;
}

typedef ARRAY(size_t) Probes;

// Triangles that go with a body.
typedef struct {
    int body;
    size_t primitive;  // of the scene's
    Material material; // its image is the scene's
    Affine local;      // into the body's space
    bool shadowless;
    int node;      // of its model
    bool bends;    // by a skin or morph targets (scene/figure.h)
    Probes probes; // vertices that stand for how it bends
} Part;

typedef struct {
    Take *take;
    Environment environment;
    Model art; // the primitives and images of every model; nothing else in it is used
    ARRAY(Body) bodies;
    ARRAY(Part) parts;
    ARRAY(Figure) figures;
    ARRAY(Puppet *) puppets;
    int *body_of_track;
} Scene;

// The take and the report, which hears warnings, must outlive the scene. A model lost to damage
// becomes a box.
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
