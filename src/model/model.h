// A model in memory: a tree of nodes that place meshes, with glTF's axes and most of its terms.
#pragma once

#include <jansson.h>

#include "base/bytes.h"
#include "model/animation.h"
#include "model/material.h"

typedef struct {
    float position[3];
    float normal[3];
    float uv[2];        // (0, 0) is the texture's top left corner
    float color[4];     // linear RGBA
    float second_uv[2]; // for the textures whose `uv_set` is 1
} Vertex;

// The attributes that few meshes have.
typedef struct {
    float tangent[4]; // as in glTF: w is the bitangent's sign. All zeroes if there is none
    float third_uv[2];
} RareAttributes;

typedef enum { LIGHT_NONE, LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightKind;

// A directional or spot light shines along its -Z axis.
typedef struct {
    LightKind kind;
    Vec3 color;   // the linear brightness of a white surface that faces it from one metre away
    double range; // metres
    double inner_cone_radians, outer_cone_radians; // from a spot light's axis
    // Its light falls as 1 / (radius^2 + distance^2). With 0, the radius is a fiftieth of the
    // range.
    double radius;
    bool fades_linearly; // over its whole range, and not only towards the end of it
    bool casts_no_shadow;
} Light;

// The distance in metres at which a light of this colour is too faint to matter.
static inline double light_default_range(Vec3 color) {
    const double faintest_visible = 0.004;
    return sqrt(fmax(color.x, fmax(color.y, color.z)) / faintest_visible);
}

// How much one joint of a skin moves a vertex.
typedef struct {
    uint32_t joint; // an index into the skin
    float weight;
} JointWeight;

// What a morph target adds to a vertex at a weight of 1.
typedef struct {
    float position[3], normal[3];
} MorphDelta;

typedef enum { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS } Topology;

static inline size_t topology_corner_count(Topology topology) {
    return 3 - (size_t)topology;
}

// Triangles, lines or points that share a material. Front faces wind anticlockwise.
typedef struct {
    Topology topology;
    ARRAY(Vertex) vertices;
    RareAttributes *rare_attributes; // one for each vertex, or NULL
    bool has_tangents;
    // Three for each triangle, line or point. A line or a point repeats its last index, and so is a
    // triangle with no area to all that measures or counts triangles.
    ARRAY(uint32_t) indices;
    int material;
    Box bounds;
    // Its material moves its vertices. `bounds` allow for that, and it is never simplified or
    // split.
    bool is_displaced;
    bool is_flat_shaded; // each triangle has three vertices of its own, with the triangle's normal
    // It is to be drawn flat-shaded, but its triangles share vertices to save memory. Never set for
    // a primitive that has rare attributes, joint weights or morph targets.
    bool lacks_normals;
    JointWeight *joint_weights; // indexed by vertex * joints_per_vertex + i
    size_t joints_per_vertex;
    MorphDelta *morph_deltas; // indexed by target * vertices.count + vertex
    size_t morph_target_count;
} Primitive;

// A range of the model's primitives.
typedef struct {
    size_t first_primitive, primitive_count;
} Mesh;

typedef struct {
    int node;
    Affine inverse_bind; // from the mesh's space into the node's
} Joint;

typedef ARRAY(Joint) Skin;

// A measure of what an entity is doing, which its motion gives (scene/motion_cues.h).
typedef enum {
    CUE_NONE,
    CUE_PITCH, // these three run from -1 to 1, and are positive for nose up or to the right
    CUE_ROLL,
    CUE_YAW,
    CUE_TIME,        // world seconds
    CUE_AFTERBURNER, // the rest run from 0 to 1
    CUE_LOAD,
    CUE_ALTITUDE,
    CUE_LANDING,
} MotionCue;

extern const char *const motion_cue_names[]; // base/choices.h

// How a node follows a cue. With no turn, its size and its effect's strength are multiplied by it.
typedef struct {
    MotionCue cue;
    Vec3 turn_degrees; // a rotation vector in its own space, where the cue is 1
} NodeDrive;

typedef struct {
    int parent;             // an earlier node, or -1
    int mesh;               // or -1
    Affine local_transform; // into the parent's space
    bool casts_no_shadow;
    bool is_billboard; // its mesh is turned to face the camera
    Light light;
    NodeDrive drive;
    // The particles that it emits: a log's "effect" without its "image"; or NULL. The node owns it.
    json_t *effect;
    MaterialTexture effect_texture;
    char *name;          // or NULL
    Transform rest_pose; // `local_transform` decomposed; only the glTF reader sets it
    bool is_sheared;     // `local_transform` cannot be decomposed, so the node is never animated
    Skin skin;
    ARRAY(double) morph_weights; // at rest, one for each morph target of its mesh
    // A node with a camera has one of these above 0. The field of view is vertical.
    double fov_degrees, ortho_height;
    double aspect_ratio; // gltf_write writes a camera only if this is above 0
} Node;

// All zeroes is an empty model.
typedef struct {
    ARRAY(Node) nodes;
    ARRAY(Mesh) meshes;
    ARRAY(Primitive) primitives;
    ARRAY(Material) materials;
    ARRAY(StagedShading *) staged_shadings; // of its materials
    ARRAY(Bytes) images; // encoded files, so that only those in view need decoding
    ARRAY(Animation) animations;
} Model;

// Each of these four returns the index of what it added.
int model_adopt_node(Model *model, Node node);
int model_add_material(Model *model, Material material);
int model_add_image(Model *model, ByteCursor encoded);
int model_add_mesh(Model *model); // an empty one
// Returns a copy, which the model owns.
const StagedShading *model_add_staged_shading(Model *model, const StagedShading *shading);
// Computes the primitive's bounds, and adds it to the latest mesh. One with no triangles is freed.
void model_adopt_primitive(Model *model, Primitive primitive);
// Adds an empty animation. The pointer is valid until the next one is added.
Animation *model_add_animation(Model *model, const char *name);

// For each node at rest, its transform into the model's space. The caller frees the array.
Affine *model_compute_rest_transforms(const Model *model);
Mesh model_node_mesh(const Model *model, const Node *node); // empty if the node has none
Box model_mesh_bounds(const Model *model, int mesh);
int model_find_node(const Model *model, const char *name);                   // or -1
const Animation *model_find_animation(const Model *model, const char *name); // or NULL
// Drops the nodes whose `is_kept` is false, and their animation channels. A kept node's parent and
// joints must be kept too. Fills `new_indices` with each node's new index, or -1.
void model_keep_nodes(Model *model, const bool *is_kept, int *new_indices);
void model_free(Model *model);

// A primitive's *draw vertices* are what goes to the GPU. They are its own vertices, unless it
// lacks normals: then there is one for each index, with its triangle's normal.
static inline size_t primitive_draw_vertex_count(const Primitive *primitive) {
    return primitive->lacks_normals ? primitive->indices.count : primitive->vertices.count;
}

// The draw vertex that entry `slot` of the index buffer refers to.
static inline uint32_t primitive_draw_index(const Primitive *primitive, size_t slot) {
    return primitive->lacks_normals ? (uint32_t)slot : primitive->indices.items[slot];
}

// The index in `vertices` from which a draw vertex is made.
static inline size_t primitive_source_vertex(const Primitive *primitive, size_t draw_vertex) {
    return primitive->lacks_normals ? primitive->indices.items[draw_vertex] : draw_vertex;
}

static inline const float *primitive_draw_position(const Primitive *primitive, size_t draw_vertex) {
    return primitive->vertices.items[primitive_source_vertex(primitive, draw_vertex)].position;
}

// Copies `count` draw vertices, starting at `first`, which must be a multiple of three.
void primitive_copy_draw_vertices(const Primitive *primitive, size_t first, size_t count,
                                  Vertex *out);
// The bounds of the draw vertices. `positions` has three floats for each of the primitive's own
// vertices, `stride` bytes apart.
Box primitive_compute_bounds(const Primitive *primitive, const void *positions, size_t stride);
// Appends three indices.
void primitive_add_triangle(Primitive *primitive, uint32_t a, uint32_t b, uint32_t c);
// Gives every triangle vertices of its own, with the triangle's normal.
void primitive_shade_flat(Primitive *primitive);
void primitive_free(Primitive *primitive);

// Sets the three normals to the triangle's.
void triangle_shade_flat(Vertex corners[3]);

static inline Vec3 vec_from_floats(const float *v) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec_to_floats(Vec3 v, float *out) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}
