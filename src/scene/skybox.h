// The six pictures of a scene's sky, whether the recording has those or a panorama.
#pragma once

#include "model/image.h"
#include "scene/scene.h"

// The direction, not normalised, of a point on a face. u and v run from -1 to 1. The faces are laid
// out as in an OpenGL cube map that is mirrored in x, which is how the shaders sample them.
static inline Vec3 skybox_direction(int face, double u, double v) {
    const Vec3 directions[CUBE_FACE_COUNT] = {{-1, -v, -u}, {1, -v, u},  {-u, 1, v},
                                              {-u, -1, -v}, {-u, -v, 1}, {u, -v, -1}};
    return directions[face];
}

// Returns whether the scene has such a sky, after a warning if it cannot be decoded. The caller
// frees `faces`, which start as all zeroes, in either case.
bool skybox_decode(const Scene *scene, Image faces[CUBE_FACE_COUNT], Report *warnings);
