// SuperTuxKart's .spm meshes, in Retake's axes. Skinned ones come in their stored pose.
#pragma once

#include "model/model.h"

typedef struct {
    char texture[256], overlay[256]; // file names; either may be empty
    Primitive primitive;
    ARRAY(float) overlay_uvs; // two for each vertex, if there is an overlay
} SpmPart;

typedef ARRAY(SpmPart) SpmMesh;

// With `frames`, what moves in a skinned mesh gets a morph target for each of those two. Free the
// mesh even on failure.
bool spm_read(ByteCursor file, const double *frames, SpmMesh *spm, Report *report);
void spm_free(SpmMesh *spm);
