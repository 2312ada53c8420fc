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
    unsigned given;                // the flags of a joint entity's first row
    Vec3 usual_scale;              // in the world
    Box family_bounds;             // what scene_bounds gives
    size_t first_part, first_lamp; // each starts a list that goes on through `next`
} Body;

#define END_OF_LIST SIZE_MAX

enum { LEVEL_BODY };

// An entity or level whose nodes move. Each node has a body, and they follow its own in order.
typedef struct {
    int body;
    int track; // of its animation, or -1
    Puppet *puppet;
    bool plays_all; // of its clips at once, on the world's clock, as a level does
    bool plays_once;
} Figure;

static inline int figure_body(const Figure *figure, int node) {
    return figure->body + 1 + node;
}

typedef ARRAY(size_t) Probes;

// A picture cut into cells. The entity's animation chooses one.
typedef struct {
    int columns, rows; // 0 for a whole picture
    double fps;
    int track; // or -1
} Sheet;

// Triangles that go with a body.
typedef struct {
    int body;
    size_t primitive;  // of the scene's
    Material material; // its images are the scene's
    Affine local;      // into the body's space
    bool shadowless;
    int node;      // of its model; -1 in a level, if nothing moves it
    bool bends;    // by a skin or morph targets (scene/bend.h)
    Probes probes; // vertices that stand for how it bends
    bool billboard;
    bool is_halo; // a model's billboard that is see-through
    bool staged;  // it is a stand-in, and shows only on the stage
    Sheet sheet;
    size_t next; // of the same body's parts
} Part;

// A point or spot light that goes with a body.
typedef struct {
    int body, node;
    Affine local;
    Light light;
    size_t next; // of the same body's lamps
} Lamp;

// In the order of EFFECT_NAMES.
typedef enum {
    EFFECT_TRAIL,
    EFFECT_SKID,
    EFFECT_FLAME,
    EFFECT_SPARKS,
    EFFECT_SMOKE,
    EFFECT_BLAST
} EffectKind;

// A body that gives something off (scene/effects.h).
typedef struct {
    int body;
    EffectKind kind;
    Vec3 color;
    double size, seconds;
    Vec3 from; // in the body's space
    bool staged;
} Emitter;

typedef struct {
    Take *take;
    Environment environment;
    Model art; // the primitives and images of every model; nothing else in it is used
    ARRAY(Body) bodies;
    ARRAY(Part) parts;
    ARRAY(Lamp) lamps;
    ARRAY(Emitter) emitters;
    ARRAY(Figure) figures;
    ARRAY(Puppet *) puppets;
    int *body_of_track;
    bool has_lit_parts;      // whose material is not unlit
    bool has_animated_parts; // which bend, or whose maps scroll
} Scene;

// The take and the report, which hears warnings, must outlive the scene. A model lost to damage
// becomes a box. NULL if the scene would be too large.
Scene *scene_create(Take *take, Report *report);
void scene_destroy(Scene *scene);

typedef struct {
    Affine world;
    bool exists;
} Placement;

Placement scene_place(const Scene *scene, int body, Moment moment);
void scene_place_all(const Scene *scene, Moment moment, Placement *placements); // one for each body
// Places one body and its nodes, given its parent's placement. Does nothing for a node.
void scene_place_next(const Scene *scene, int body, Moment moment, Placement *placements);

// Whether it is an entity that nothing carries.
static inline bool body_is_free(const Body *body) {
    return body->parent == LEVEL_BODY && !body->is_node;
}

// Whether it is a node of the level.
static inline bool scene_is_scenery(const Scene *scene, int body) {
    const Body *own = &scene->bodies.items[body];
    return own->is_node && scene->figures.items[own->figure].body == LEVEL_BODY;
}

// The body of an entity, or -1 with an error that suggests a name.
int scene_find(const Scene *scene, const char *name, Report *report);
// A body's bounds in its own space. One with no parts takes those of its children, as they start.
Box scene_bounds(const Scene *scene, int body);
Vec3 scene_centre(const Scene *scene, int body, Moment moment); // of those, in the world
double scene_size(const Scene *scene, int body); // the diagonal of those, at its usual scale
// The entity that travels furthest, or -1 if there is none.
int scene_busiest(const Scene *scene);
