// What a take puts in the world, and where it all is at any world time.
#pragma once

#include "scene/animation_playback.h"
#include "scene/environment.h"

// An entity, the level, or a node of a figure.
typedef struct {
    const char *name;
    int track;  // -1 for the level, and for a node that no joint entity drives
    int parent; // an earlier body; LEVEL_BODY for an entity without one
    Box bounds; // of its own parts, in its own space. A figure has those of its whole rest pose
    int animated_instance; // that it is, or is a node of; or -1
    bool is_model_node;
    unsigned first_row_flags;       // the flags of a joint entity's first row
    Vec3 typical_scale;             // in the world
    Box framing_bounds;             // what scene_body_bounds gives
    size_t first_part, first_light; // each starts a list that goes on through `next`
} Body;

#define END_OF_LIST SIZE_MAX

enum { LEVEL_BODY };

// An entity or level whose nodes move. Each node has a body, and they follow its own in order.
typedef struct {
    int body;
    int animation_track; // of its animation, or -1
    AnimatedModel *animated_model;
    bool autoplays; // of its clips at once, on the world's clock, as a level does
    bool autoplays_once;
} AnimatedInstance;

static inline int animated_instance_node_body(const AnimatedInstance *figure, int node) {
    return figure->body + 1 + node;
}

typedef ARRAY(size_t) VertexIndices;

// A picture cut into cells. The entity's animation chooses one.
typedef struct {
    int columns, rows; // 0 for a whole picture
    double fps;
    int animation_track; // or -1
} SpriteSheet;

// Triangles that go with a body.
typedef struct {
    int body;
    size_t primitive;       // of the scene's
    Material material;      // its images are the scene's
    Affine local_transform; // into the body's space
    bool casts_no_shadow;
    int node;                     // of its model; -1 in a level, if nothing moves it
    bool is_deformed;             // by a skin or morph targets (scene/bend.h)
    VertexIndices probe_vertices; // vertices that stand for how it bends
    bool is_billboard;
    bool is_halo;     // a model's billboard that is see-through
    bool is_stand_in; // it is a stand-in, and shows only on the stage
    SpriteSheet sprite_sheet;
    size_t next_part; // of the same body's parts
} MeshPart;

// A point or spot light that goes with a body.
typedef struct {
    int body, node;
    Affine local_transform;
    Light light;
    size_t next_light; // of the same body's lamps
} SceneLight;

// A body that gives something off (scene/effects.h).
typedef struct {
    int body;
    EffectKind kind;
    Vec3 color;
    double size, lifetime_seconds;
    Vec3 local_position; // in the body's space
    bool is_stand_in;
} Emitter;

typedef struct {
    Take *take;
    Environment environment;
    Model assets; // the primitives and images of every model; nothing else in it is used
    ARRAY(Body) bodies;
    ARRAY(MeshPart) parts;
    ARRAY(SceneLight) lights;
    ARRAY(Emitter) emitters;
    ARRAY(AnimatedInstance) animated_instances;
    ARRAY(AnimatedModel *) animated_models;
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

Placement scene_place_body(const Scene *scene, int body, SampleTime moment);
void scene_place_all_bodies(const Scene *scene, SampleTime moment,
                            Placement *placements); // one for each body
// Places one body and its nodes, given its parent's placement. Does nothing for a node.
void scene_place_body_and_nodes(const Scene *scene, int body, SampleTime moment,
                                Placement *placements);

// Whether it is an entity that nothing carries.
static inline bool body_is_root_entity(const Body *body) {
    return body->parent == LEVEL_BODY && !body->is_model_node;
}

// Whether it is a node of the level.
static inline bool scene_is_level_node(const Scene *scene, int body) {
    const Body *own = &scene->bodies.items[body];
    return own->is_model_node &&
           scene->animated_instances.items[own->animated_instance].body == LEVEL_BODY;
}

// The body of an entity, or -1 with an error that suggests a name.
int scene_find_body(const Scene *scene, const char *name, Report *report);
// A body's bounds in its own space. One with no parts takes those of its children, as they start.
Box scene_body_bounds(const Scene *scene, int body);
Vec3 scene_body_centre(const Scene *scene, int body, SampleTime moment); // of those, in the world
double scene_body_size(const Scene *scene, int body); // the diagonal of those, at its usual scale
// The entity that travels furthest, or -1 if there is none.
int scene_find_most_travelled_body(const Scene *scene);
