// Textures to draw into.
#pragma once

#include <glad/gl.h>

#include "shot/settings.h"

typedef struct {
    ImageSize size;
    GLuint framebuffer, colors[4], depth;
    int own_colors;
    bool owns_depth;
} Target;

// `colors` textures of `format`, 0 to 4 of them, and no depth.
Target target_create(ImageSize size, GLenum format, int colors);
// Gives it a depth texture of its own, or `shared` if that is not 0.
void target_add_depth(Target *target, GLuint shared);
void target_borrow(Target *target, int place, GLuint color); // from another target
void target_smooth(const Target *target); // from now on, it is read between its texels
// Waits for the GPU, and reads floats.
void target_read(const Target *target, int color, GLenum channels, float *values);
// Draws into the first `colors` textures from now on, over the whole target.
void target_use(const Target *target, int colors);
void target_free(Target *target);

// Binds a new texture, on a unit that no pass reads from.
GLuint texture_create(GLenum kind, GLint filter);
void texture_edit(GLenum kind, GLuint texture); // binds it there again
// With `reversed`, depth runs from 1 at the lens to 0 at infinity, which keeps floats precise.
void depth_convention(bool reversed);
float farthest_depth(void); // when it is reversed
