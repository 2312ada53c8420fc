// glTF 2.0 in and out.
//
// A take stores each model as a *packed* file: a .glb that needs no other file. Only packing opens
// side files, so playing a take never does.
#pragma once

#include "base/places.h"
#include "model/model.h"

// Reads a .gltf or .glb and the files it names into one packed file. Nothing in it is dropped.
// They may be in `places`, which can be NULL, as well as in the usual ones.
bool gltf_pack(const char *path, const Places *places, Bytes *packed, Report *report);
// Reads the default scene of a packed file, and its clips. On failure `model` is left empty.
bool gltf_read(Cursor packed, Model *model, Report *report);
// Does both, and checks its pictures. Warns if it has nothing to show. Free `model` even on
// failure.
bool gltf_load(const char *path, const Places *places, Bytes *packed, Model *model, Report *report);
void gltf_write(const Model *model, Bytes *packed);
