// Builds a Model from SuperTuxKart's meshes, materials and textures, loading each once.
#pragma once

#include "base/names.h"
#include "import/stk/folders.h"
#include "import/stk/xml.h"
#include "model/model.h"

typedef struct {
    Model model;
    const StkFolders *folders;
    const char *home; // the track's or kart's own folder
    Report *report;
    ARRAY(XmlElement *) files;         // each materials.xml
    ARRAY(const XmlElement *) entries; // their <material> elements
    NameMap entry_numbers, meshes, materials, images, complaints;
} StkModelBuilder;

StkModelBuilder art_create(const StkFolders *folders, const char *home, Report *report);
void art_free(StkModelBuilder *art);
// NULL if the folder has no such file or, after a warning, if it cannot be read.
XmlElement *art_optional_xml(StkModelBuilder *art, const char *folder, const char *name);
// Reads a folder's materials.xml, if it has one. Later entries replace earlier ones.
void art_add_materials(StkModelBuilder *art, const char *folder);
// The mesh in a file, or -1 after a warning.
int art_mesh(StkModelBuilder *art, const char *folder, const char *name);
// The same for a kart's body. What the driver moves in it, from its straight pose to those at two
// frames, goes into the next mesh, with a morph target for each.
int art_driver_mesh(StkModelBuilder *art, const char *name, const double frames[2]);
int art_material(StkModelBuilder *art, const char *folder, const char *texture);
// Makes a texture scroll as an <animated-texture> says, wherever the folder's meshes use it.
void art_scroll(StkModelBuilder *art, const char *folder, const XmlElement *element);
// Reads a texture's file, looking in `folder` first. Fails after a warning.
bool art_texture_file(StkModelBuilder *art, const char *folder, const char *name, Bytes *content);
// Warns, once, of the failure in the art's report: the scene is still worth having without a piece.
void art_complain(StkModelBuilder *art);
