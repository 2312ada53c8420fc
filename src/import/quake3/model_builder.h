// Builds one of a take's models from the game's shaders, MD3 models and map surfaces.
#pragma once

#include "import/quake3/art.h"

// What lights a surface whose shader has no script.
typedef enum {
    LIT_BY_LIGHTMAP,
    LIT_BY_VERTEX_COLORS,
    LIT_BY_LIGHT_GRID,
    LIT_BY_NOTHING
} SurfaceLighting;

typedef struct {
    int index; // in the model, or -1 if nothing is drawn
    bool shows_back_side, is_decal;
} QuakeMaterial;

// Start with `art` set, and the rest zero but for `time_offset` and `lightmap`.
typedef struct {
    QuakeArt *art;
    double time_offset;       // from world time to its shaders' clock
    MaterialTexture lightmap; // for LIT_BY_LIGHTMAP
    Model model;
    NameMap image_indices;
    ARRAY(QuakeMaterial) materials;
    NameMap material_indices;
} QuakeModelBuilder;

void quake_builder_free(QuakeModelBuilder *builder);

// ---- materials.c

QuakeMaterial quake_builder_material(QuakeModelBuilder *builder, const char *shader,
                                     SurfaceLighting lighting);
// Adds an unlit material for vertices that are sprites already. Returns its index, or -1. `deform`
// may be NULL.
int quake_builder_sprite_material(QuakeModelBuilder *builder, const char *shader,
                                  SpriteFacing facing, const VertexDeform *deform);

// ---- model_builder.c

// Adds a surface, whose triangles are clockwise as the game's are, to a primitive with that
// material. The surface is changed.
void quake_builder_append_surface(const QuakeModelBuilder *builder, QuakeMaterial material,
                                  Primitive *surface, Primitive *primitive);
// Appends a square that faces the camera. The vertex gives its centre and its colour.
void quake_add_sprite(Primitive *primitive, Vertex centre, double radius);
// Adds a node with an empty mesh, which becomes the latest. `parent` may be -1.
int quake_builder_add_mesh_node(QuakeModelBuilder *builder, int parent, Transform transform);

#define TRANSFORM_IDENTITY ((Transform){.rotation = QUAT_IDENTITY, .scale = UNIT_SCALE})

// How an MD3 is dressed and posed. All zeroes is its first frame, with its own shaders.
typedef struct {
    const char *skin;   // the text of a .skin file
    const char *shader; // for every surface
    const char *shell;  // a shader with which every surface is drawn again
    int frame;
    const int *morph_frames; // each becomes a morph target
    size_t morph_count;
} Md3Style;

// Adds the surfaces to the latest mesh. A NULL model adds nothing.
void quake_builder_add_md3(QuakeModelBuilder *builder, const Md3 *md3, Md3Style style);
