// Builds a Model from SuperTuxKart's meshes, materials and textures, loading each only once.
//
// Below, `folder` is that of the object which names the file.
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
    // The owner may set these three before anything is loaded.
    bool is_night, is_kart;
    double kart_hue; // from 0 to 1, where 0 leaves the kart as it is painted

    ARRAY(XmlElement *) material_files;                    // the root of each materials.xml
    ARRAY(const XmlElement *) material_entries;            // their <material> elements
    NameMap material_entry_indices;                        // by folder and texture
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
// Reads a library object's materials.xml, if it has one. An entry for a texture in the object's own
// folder is that object's alone, and any other replaces earlier entries.
void stk_builder_load_object_materials(StkModelBuilder *builder, const char *folder);
// The <material> of a texture, or NULL if no materials.xml describes it.
const XmlElement *stk_builder_find_entry(const StkModelBuilder *builder, const char *folder,
                                         const char *texture_name);
// Fails if the file is outside the game's folders.
bool stk_builder_read_file(StkModelBuilder *builder, const char *path, Bytes *content);

// Returns the index of a .spm file's mesh in the model, or -1 after a warning.
int stk_builder_get_mesh(StkModelBuilder *builder, const char *folder, const char *name);
// As stk_builder_get_mesh, for a kart's body, which makes two meshes. The one that is returned has
// what stays still as the driver steers. The next has what moves, with a morph target for each of
// the two frames.
int stk_builder_add_kart_meshes(StkModelBuilder *builder, const char *name,
                                const double steering_frames[STEERING_POSE_COUNT]);
