// What a take puts in the world, and where it all is at any world time.
// A *take* is a recording of a game, and *world time* is that game's clock, in seconds. A *track*
// holds what the take records of one thing, such as an entity, and is known by its index.
//
// A scene is a tree of *bodies*, each with a transform of its own. Mesh parts, lights and emitters
// are attached to bodies. Everything refers to a body by its index.
#pragma once

#include "scene/animation_playback.h"
#include "scene/environment.h"

// The level, an entity, or one node of an animated model. A *joint entity* is an entity whose
// recorded pose drives a node of its parent's model, and it shares that node's body. An animated
// model that an entity changes to has a *variant* body, which is always where its parent is.
typedef struct {
    const char *name; // its entity's, or ""
    int track;        // its entity's; -1 for the level, a variant, or a node with no joint entity
    int parent;       // an earlier body; LEVEL_BODY for an entity that has no parent
    Box bounds;       // of its parts, in its own space; for an animated model, the rest pose
    int animated_instance; // the one whose root or node it is, or -1
    bool is_model_node;
    int next_variant;         // the first of an entity's, and from there the next; or 0
    unsigned first_row_flags; // of a joint entity: its first row's ROW_FLAG_RECORDED bits
    Vec3 typical_scale;       // in world space
    bool has_declared_bounds; // its entity gives its `framing_bounds`
    bool is_view_model;       // it or an ancestor is: its place is relative to the camera
    Box framing_bounds;       // see scene_body_bounds
    size_t first_part;        // starts a list that continues through MeshPart.next_part
    size_t first_light;       // starts a list that continues through SceneLight.next_light
} Body;

#define END_OF_LIST SIZE_MAX

// The first body is always the level, even if that is empty. It is the root of the tree.
enum { LEVEL_BODY };

// The entity whose motion drives a node or an emitter (scene/motion_cues.h). All zeroes is none.
typedef struct {
    Take *take;
    int track;
    int afterburner_track; // its input of that name, or -1
} CueSource;

// An entity, or the level, whose model's nodes move. Each node has a body, and those follow the
// instance's own body in the model's order.
typedef struct {
    int body;
    int animation_track; // or -1
    AnimatedModel *animated_model;
    bool autoplays;      // all its animations play at once, on the world's clock, as a level's do
    bool autoplays_once; // those hold their last pose, and do not loop
    CueSource cue_source;
} AnimatedInstance;

// A `node` of -1, the parent of a root node, gives the instance's own body.
static inline int animated_instance_node_body(const AnimatedInstance *instance, int node) {
    return instance->body + 1 + node;
}

typedef ARRAY(size_t) VertexIndices;

// A texture that is a grid of frames. The entity's animation chooses the row and the column.
typedef struct {
    int columns, rows;   // 0 if the part has no sprite sheet
    double fps;          // columns for each second of the animation
    int animation_track; // or -1
} SpriteSheet;

// Ties a part or a light to the changes of appearance that its entity records
// (scene/appearance_playback.h). All zeroes is for an entity that records none.
typedef struct {
    int track;
    int model;              // the asset that the part or light is of; AS_DECLARED for a shape
    bool is_declared_model; // it shows until the entity changes its model
    Vec3 untinted_color;    // the base colour, before the entity's multiplied it
    double declared_opacity;
} AppearanceBinding;

// One primitive with one material, attached to a body.
typedef struct {
    int body;
    size_t primitive;       // an index into the scene's assets
    Material material;      // its textures' images are in the scene's assets too
    Affine local_transform; // into the body's space
    bool casts_no_shadow;
    int node;         // in its model; -1 for a part of the level that nothing moves
    bool is_deformed; // by a skin or morph targets (scene/deformer.h)
    // Of a deformed part: a few vertices whose motion stands for that of all the others.
    VertexIndices probe_vertices;
    bool is_billboard;
    bool is_decal;       // it is a box, through which its material is projected onto what is there
    double fog_distance; // above 0, the decal's box is filled with fog that hides all beyond this
    bool is_halo;        // a transparent billboard of a model, such as the glow around a lamp
    bool is_stand_in;    // it marks an invisible entity, and is drawn only with the default stage
    SpriteSheet sprite_sheet;
    AppearanceBinding appearance;
    size_t next_part; // of the same body, or END_OF_LIST
} MeshPart;

// What a light's colour is multiplied by, from moment to moment.
typedef enum {
    LIGHT_LEVEL_CONSTANT,
    LIGHT_LEVEL_RECORDED, // its entity's latest intensity
    LIGHT_LEVEL_EFFECT,   // the brightness of its emitter
} LightLevelSource;

// A point or spot light that is attached to a body.
typedef struct {
    int body;
    int node;               // in its model, or -1 if it does not follow a node
    Affine local_transform; // into the body's space
    Light light;
    AppearanceBinding appearance;
    LightLevelSource level_source;
    double declared_intensity; // for LIGHT_LEVEL_RECORDED
    size_t emitter;            // for LIGHT_LEVEL_EFFECT
    size_t next_light;         // of the same body, or END_OF_LIST
} SceneLight;

// A source of particles, or of a ribbon, that is attached to a body (scene/effects.h).
typedef struct {
    int body;
    EffectKind kind;
    Vec3 color;              // linear
    double size;             // metres: a ribbon's width, or the scale of the particles
    double lifetime_seconds; // of each particle, or each segment of the ribbon
    Affine local_transform;  // into the body's space
    int node;                // in its model, or -1 if it does not follow a node
    uint32_t seed;
    bool is_stand_in; // as for a MeshPart
    MotionCue cue;    // multiplies its strength
    CueSource cue_source;
    // These three are for EFFECT_PARTICLES and EFFECT_BEAM.
    EffectProperties custom; // without its texts
    MaterialTexture texture; // its image is in the scene's assets
    int end_body;            // at a beam's other end
} Emitter;

// A light grid, which applies while its body exists.
typedef struct {
    int body;
    LightGridProperties properties;
} SceneLightGrid;

typedef struct Clouds Clouds; // scene/clouds.h

typedef struct {
    Take *take;
    Environment environment;
    Model assets; // holds the primitives and images of every model, and nothing else
    ARRAY(Body) bodies;
    ARRAY(MeshPart) parts;
    ARRAY(SceneLight) lights;
    ARRAY(Emitter) emitters;
    ARRAY(SceneLightGrid) light_grids; // of those that apply, the last counts
    ARRAY(AnimatedInstance) animated_instances;
    ARRAY(AnimatedModel *) animated_models;
    MaterialTexture weather_texture;
    Clouds *clouds;          // or NULL
    int *body_of_track;      // for each entity among the take's definitions
    bool has_lit_parts;      // some part can be lit by the sun
    bool has_animated_parts; // some part is deformed, or has a material that changes
} Scene;

// The take and the report, which receives warnings, must outlive the scene. A model that cannot be
// read becomes a box. Returns NULL if the scene would be too large.
Scene *scene_create(Take *take, Report *report);
void scene_destroy(Scene *scene);

// Where a body is at some time.
typedef struct {
    Affine world; // from the body's space into the world
    bool exists;  // if it does not, `world` is its pose at the nearest time when it does
} Placement;

Placement scene_place_body(const Scene *scene, int body, SampleTime time);
// In the next two, `placements` has an entry for each body of the scene.
void scene_place_all_bodies(const Scene *scene, SampleTime time, Placement *placements);
// Places a body whose parent is placed already, and the nodes of its model. Does nothing if the
// body is itself a node.
void scene_place_body_and_nodes(const Scene *scene, int body, SampleTime time,
                                Placement *placements);

// False for the level, and for a node that no joint entity drives.
static inline bool body_has_entity(const Body *body) {
    return body->track >= 0;
}

// Whether the body is an entity with no parent. The level's own body passes too.
static inline bool body_is_root_entity(const Body *body) {
    return body->parent == LEVEL_BODY && !body->is_model_node;
}

// A player is a root entity that has a label or a camera of its own, as ghosts do.
bool scene_body_is_player(const Scene *scene, const Body *body);

// The instance whose root or node the body is, or NULL.
static inline const AnimatedInstance *scene_body_instance(const Scene *scene, int body) {
    int index = scene->bodies.items[body].animated_instance;
    return index < 0 ? NULL : &scene->animated_instances.items[index];
}

static inline bool scene_is_level_node(const Scene *scene, int body) {
    return scene->bodies.items[body].is_model_node &&
           scene_body_instance(scene, body)->body == LEVEL_BODY;
}

static inline const Primitive *scene_part_primitive(const Scene *scene, const MeshPart *part) {
    return &scene->assets.primitives.items[part->primitive];
}

// The body of an entity, or -1 with an error that suggests a similar name.
int scene_find_body(const Scene *scene, const char *entity_name, Report *report);
// The bounds by which cameras frame a body, in its own space. Unless its entity declares them, a
// body with no parts takes the bounds of its children, as they are when the recording starts.
Box scene_body_bounds(const Scene *scene, int body);
// The centre of those bounds, in world space.
Vec3 scene_body_centre(const Scene *scene, int body, SampleTime time);
// The diagonal of those bounds at the body's typical scale, in metres.
double scene_body_size(const Scene *scene, int body);
// The median diagonal of the entities that have no parent, in metres. It sets the scale for a
// camera that has no subject.
double scene_typical_entity_size(const Scene *scene);
// The entity with no parent that travels furthest, or -1 if there is none.
int scene_find_most_travelled_body(const Scene *scene);
