// A model in memory: a tree of nodes that place meshes, in glTF's axes.
#pragma once

#include "base/bytes.h"
#include "model/animation.h"

typedef struct {
    float position[3], normal[3];
    float uv[2];        // from the picture's top left
    float color[4];     // linear
    float second_uv[2]; // for maps that lie otherwise
} Vertex;

typedef enum { ALPHA_OPAQUE, ALPHA_CUTOUT, ALPHA_BLEND, ALPHA_ADDITIVE } AlphaMode;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } WrapMode;
// A surface map has roughness in green and metalness in blue.
typedef enum {
    TEXTURE_BASE_COLOR,
    TEXTURE_METALLIC_ROUGHNESS,
    TEXTURE_NORMAL,
    TEXTURE_OCCLUSION,
    TEXTURE_EMISSIVE,
    TEXTURE_SLOT_COUNT
} TextureSlot;

typedef struct {
    bool is_present;
    int image;
    WrapMode wrap[2];
    bool is_pixelated; // magnify without filtering
    bool uses_second_uv;
} MaterialTexture;

typedef struct {
    Vec3 base_color, emissive; // linear
    double opacity;
    double metallic, roughness;
    double specular; // 0 is matte, and 1 is glTF's own
    double normal_scale, occlusion_strength;
    MaterialTexture textures[TEXTURE_SLOT_COUNT];
    double uv_scroll_per_second[2]; // of the maps, in pictures a second
    double uv_scroll_step_seconds;  // above 0, they jump once in this many seconds
    AlphaMode alpha_mode;
    double alpha_cutoff;
    bool is_double_sided, is_unlit;
} Material;

#define MATERIAL_DEFAULT                                                                           \
    ((Material){.base_color = {1, 1, 1}, .opacity = 1, .roughness = 1, .alpha_cutoff = 0.5})

// After the first, in the order of glTF's names for them.
typedef enum { LIGHT_NONE, LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT } LightKind;

// It shines down its -Z.
typedef struct {
    LightKind kind;
    Vec3 color;   // the light on a white surface that faces it, from one metre
    double range; // metres
    double inner_cone_radians, outer_cone_radians; // radians from a spot's axis
} Light;

// The distance at which a lamp of this colour is too faint to matter.
static inline double light_default_range(Vec3 color) {
    return sqrt(fmax(color.x, fmax(color.y, color.z)) / 0.004);
}

// How much a joint of a skin moves a vertex.
typedef struct {
    uint32_t joint;
    float weight;
} JointWeight;

// What a morph target adds to a vertex.
typedef struct {
    float position[3], normal[3];
} MorphDelta;

// Triangles that share a material. Fronts wind anticlockwise.
typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
    int material;
    Box bounds;
    bool is_flat_shaded; // each triangle has its own three vertices, with its own normal
    // It is to be drawn flat, but shares its vertices to save memory. One that bends never does.
    bool lacks_normals;
    JointWeight *joint_weights; // `pulls_each` for the first vertex, then for the next
    size_t joints_per_vertex;
    MorphDelta *morph_deltas; // the first target's for every vertex, then the next's
    size_t morph_target_count;
} Primitive;

typedef struct {
    size_t first_primitive, primitive_count; // of the model's primitives
} Mesh;

typedef struct {
    int node;
    Affine inverse_bind; // from the mesh into the node's space
} Joint;

typedef ARRAY(Joint) Skin;

typedef struct {
    int parent; // an earlier node, or -1
    int mesh;   // or -1
    Affine local_transform;
    bool casts_no_shadow;
    bool is_billboard; // its mesh is turned to face the camera
    Light light;
    char *name;          // or NULL
    Transform rest_pose; // `local`, taken apart by gltf_read
    bool is_sheared;     // it cannot be taken apart, and so never moves
    Skin skin;
    ARRAY(double) morph_weights;      // of its mesh's morph targets, at rest
    double fov_degrees, ortho_height; // of a camera: one is above 0
    double aspect_ratio;              // of a camera that is to be written
} Node;

// All zeroes is an empty model.
typedef struct {
    ARRAY(Node) nodes;
    ARRAY(Mesh) meshes;
    ARRAY(Primitive) primitives;
    ARRAY(Material) materials;
    ARRAY(Bytes) images; // still encoded, so that only those in view need decoding
    ARRAY(Animation) animations;
} Model;

// Each returns the number of what it added.
int model_adopt_node(Model *model, Node node);
int model_add_material(Model *model, Material material);
int model_add_image(Model *model, ByteCursor encoded);
int model_add_mesh(Model *model);
Animation *model_add_animation(Model *model, const char *name); // valid until the next
// Takes over the primitive's arrays, finds its bounds, and puts it in the latest mesh.
void model_adopt_primitive(Model *model, Primitive primitive);
Affine *
model_compute_rest_transforms(const Model *model); // each at rest, in the model's space; for free()
Box model_mesh_bounds(const Model *model, int mesh);
int model_find_node(const Model *model, const char *name);                   // or -1
const Animation *model_find_animation(const Model *model, const char *name); // or NULL
// Drops nodes, and what animates them. A kept node's parent and joints must be kept. `numbers`
// holds -1 for each node to drop, and gets the others' new numbers.
void model_keep_nodes(Model *model, int *numbers);
void model_free(Model *model);

// Of the vertices to draw. `positions` has three floats for each vertex, `stride` bytes apart.
Box primitive_compute_bounds(const Primitive *primitive, const void *positions, size_t stride);

// The vertices to draw are its own or, if it lacks normals, one for each index.
static inline size_t primitive_draw_vertex_count(const Primitive *primitive) {
    return primitive->lacks_normals ? primitive->indices.count : primitive->vertices.count;
}

static inline uint32_t primitive_draw_index(const Primitive *primitive, size_t corner) {
    return primitive->lacks_normals ? (uint32_t)corner : primitive->indices.items[corner];
}

static inline const float *primitive_draw_position(const Primitive *primitive, size_t vertex) {
    size_t own = primitive->lacks_normals ? primitive->indices.items[vertex] : vertex;
    return primitive->vertices.items[own].position;
}

// Copies `count` of them from `first`, which is a multiple of three.
void primitive_copy_draw_vertices(const Primitive *primitive, size_t first, size_t count,
                                  Vertex *out);

// Gives every triangle its own vertices, with the triangle's normal.
void primitive_shade_flat(Primitive *primitive);
void triangle_shade_flat(Vertex corners[3]);
void primitive_free(Primitive *primitive);

static inline Vec3 vec_from_floats(const float *v) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec_to_floats(Vec3 v, float *out) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

// As rt_box_union with a point, but several times as fast, for loops over a mesh's vertices.
static inline void box_add_point(Box *box, const float *point) {
    box->min.x = point[0] < box->min.x ? point[0] : box->min.x;
    box->min.y = point[1] < box->min.y ? point[1] : box->min.y;
    box->min.z = point[2] < box->min.z ? point[2] : box->min.z;
    box->max.x = point[0] > box->max.x ? point[0] : box->max.x;
    box->max.y = point[1] > box->max.y ? point[1] : box->max.y;
    box->max.z = point[2] > box->max.z ? point[2] : box->max.z;
}
