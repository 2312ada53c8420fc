// Finds and reads the game's textures, and changes them as their materials say.
#pragma once

#include "import/stk/model_builder.h"
#include "model/image.h"

// The subfolders of each root that hold textures for all tracks and karts. Earlier ones win.
#define STK_SHARED_TEXTURE_FOLDERS                                                                 \
    { "textures", "textures/deprecated", "textures/skybox", "models" }

// Each of these two looks in `folder` first, and warns if it fails. `content` must be empty.
bool stk_read_texture_file(StkModelBuilder *builder, const char *folder, const char *name,
                           Bytes *content);
bool stk_decode_texture(StkModelBuilder *builder, const char *folder, const char *name,
                        Image *image);
// Returns a texture of the builder's model, which is not present if it cannot be read. `entry` is
// the <material> that masks, colours and clamps it, or NULL.
MaterialTexture stk_get_texture(StkModelBuilder *builder, const char *folder, const char *name,
                                const XmlElement *entry);
