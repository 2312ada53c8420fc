// Reads SuperTuxKart's .spm meshes, into Retake's axes. A skinned one comes in its stored pose.
#pragma once

#include "model/model.h"

enum { SPM_NAME_SIZE = 256 };

// The file names of up to two textures. Either may be empty.
typedef struct {
    char texture[SPM_NAME_SIZE];
    char decal[SPM_NAME_SIZE]; // the second layer, which some materials draw over the first
} SpmMaterial;

// The triangles that have one material.
typedef struct {
    SpmMaterial material;
    Primitive primitive; // its `material` is not set, and its second coordinates are the decal's
} SpmPart;

typedef ARRAY(SpmPart) SpmMesh;

// `steering_frames` is NULL, or two frames of a skinned mesh's animation. The parts that move in
// those frames then get a morph target for each (import/stk/armature.h).
bool spm_read(ByteCursor file, const double *steering_frames, SpmMesh *mesh, Report *report);
void spm_free(SpmMesh *mesh);
