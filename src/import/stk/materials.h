// Translates the game's shaders into materials of a builder's model. The game's meshes have no
// materials: a materials.xml describes that of each texture, by the texture's file name.
#pragma once

#include "import/stk/model_builder.h"

// Returns the index of a texture's material. `decal_name` is a mesh's second texture, or "".
int stk_get_material(StkModelBuilder *builder, const char *folder, const char *texture_name,
                     const char *decal_name);
// Whether the shader of a texture's material ignores the colours of vertices.
bool stk_material_ignores_vertex_colors(const StkModelBuilder *builder, const char *folder,
                                        const char *texture_name);
// Makes a texture scroll as an <animated-texture> says, if the folder's meshes have used it.
void stk_set_scrolling(StkModelBuilder *builder, const char *folder, const XmlElement *element);
