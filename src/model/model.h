// A model in memory: a tree of nodes that place meshes, in glTF's axes.
#pragma once

#include "base/bytes.h"
#include "base/geometry.h"
#include "base/memory.h"

typedef struct {
    float position[3], normal[3];
    float uv[2];    // from the picture's top left
    float color[4]; // linear
} Vertex;

typedef enum { ALPHA_OPAQUE, ALPHA_CUTOUT, ALPHA_BLEND, ALPHA_ADD } AlphaMode;
typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct {
    Vec3 color; // linear
    double opacity;
    int image; // or -1
    Wrap wrap[2];
    bool pixelated; // magnify without filtering
    AlphaMode alpha;
    double cutoff;
    bool two_sided, unlit;
} Material;

#define MATERIAL_DEFAULT ((Material){.color = {1, 1, 1}, .opacity = 1, .image = -1, .cutoff = 0.5})

// Triangles that share a material. Fronts wind anticlockwise.
typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
    int material;
    Box bounds;
} Primitive;

typedef struct {
    size_t first, count; // of the model's primitives
} Mesh;

typedef struct {
    int parent; // an earlier node, or -1
    int mesh;   // or -1
    Affine local;
    bool shadowless;
} Node;

// All zeroes is an empty model.
typedef struct {
    ARRAY(Node) nodes;
    ARRAY(Mesh) meshes;
    ARRAY(Primitive) primitives;
    ARRAY(Material) materials;
    ARRAY(Bytes) images; // still encoded, so that only those in view need decoding
} Model;

// Each returns the number of what it added.
int model_add_node(Model *model, Node node);
int model_add_material(Model *model, Material material);
int model_add_image(Model *model, Cursor encoded);
int model_add_mesh(Model *model);
// Takes over the primitive's arrays, finds its bounds, and puts it in the latest mesh.
void model_add_primitive(Model *model, Primitive primitive);
Box model_mesh_bounds(const Model *model, int mesh);
void model_free(Model *model);

// Gives every triangle its own vertices, with the triangle's normal.
void primitive_shade_flat(Primitive *primitive);
void primitive_free(Primitive *primitive);

static inline Vec3 vec_from_floats(const float *v) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec_to_floats(Vec3 v, float *out) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}
