// Textures to draw into.
#pragma once

#include <glad/gl.h>

#include "shot/settings.h"

typedef struct {
    Size size;
    GLuint framebuffer, colors[2], depth;
    bool owns_depth;
} Target;

// `colors` textures of `format`, 0 to 2 of them, and no depth.
Target target_create(Size size, GLenum format, int colors);
// Gives it a depth texture of its own, or `shared` if that is not 0.
void target_add_depth(Target *target, GLuint shared);
// Draws into the first `colors` textures from now on, over the whole target.
void target_use(const Target *target, int colors);
void target_free(Target *target);

// Binds a new texture, on a unit that no pass reads from.
GLuint texture_create(GLenum kind, GLint filter);
// With `reversed`, depth runs from 1 at the lens to 0 at infinity, which keeps floats precise.
void depth_convention(bool reversed);
