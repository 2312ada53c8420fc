// Builds a Model from SuperTuxKart's meshes, materials and textures, loading each only once.
//
// The game has no materials in its meshes. A materials.xml describes the material of each texture,
// by the texture's file name. Below, `folder` is that of the object which names the file.
#pragma once

#include "base/names.h"
#include "import/stk/armature.h"
#include "import/stk/folders.h"
#include "import/stk/xml.h"
#include "model/model.h"

typedef struct {
    Model model;
    const StkFolders *folders;
    const char *own_folder; // the track's or the kart's
    Report *report;
    ARRAY(XmlElement *) material_files;                    // the root of each materials.xml
    ARRAY(const XmlElement *) material_entries;            // their <material> elements
    NameMap material_entry_indices;                        // by the texture's name in lower case
    NameMap mesh_indices, material_indices, image_indices; // of what the model has already
    NameMap warnings; // the set of messages that have been warned of
} StkModelBuilder;

// Reads the shared materials, and those of `own_folder`. The builder borrows `folders`,
// `own_folder` and `report`.
void stk_builder_init(StkModelBuilder *builder, const StkFolders *folders, const char *own_folder,
                      Report *report);
void stk_builder_free(StkModelBuilder *builder);
// Hands over the model that has been built, and starts an empty one.
Model stk_builder_release_model(StkModelBuilder *builder);

// Turns the failure that is in the builder's report into a warning, unless that has been given
// before. A track is still worth having with a piece missing.
void stk_builder_warn_of_failure(StkModelBuilder *builder);

// NULL if the folder has no such file or, after a warning, if it cannot be read.
XmlElement *stk_builder_load_optional_xml(StkModelBuilder *builder, const char *folder,
                                          const char *name);
// Reads a folder's materials.xml, if it has one. Later entries replace earlier ones.
void stk_builder_load_materials(StkModelBuilder *builder, const char *folder);
// Reads a texture's file into the empty `content`, looking in `folder` first. Warns if it fails.
bool stk_builder_read_texture_file(StkModelBuilder *builder, const char *folder, const char *name,
                                   Bytes *content);

// Returns the index of a .spm file's mesh in the model, or -1 after a warning.
int stk_builder_get_mesh(StkModelBuilder *builder, const char *folder, const char *name);
// As stk_builder_get_mesh, for a kart's body, which makes two meshes. The one that is returned has
// what stays still as the driver steers. The next has what moves, with a morph target for each of
// the two frames.
int stk_builder_add_kart_meshes(StkModelBuilder *builder, const char *name,
                                const double steering_frames[STEERING_POSE_COUNT]);
// Returns the index of a texture's material in the model.
int stk_builder_get_material(StkModelBuilder *builder, const char *folder,
                             const char *texture_name);
// Makes a texture scroll as an <animated-texture> says, if the folder's meshes have used it.
void stk_builder_set_scrolling(StkModelBuilder *builder, const char *folder,
                               const XmlElement *element);
