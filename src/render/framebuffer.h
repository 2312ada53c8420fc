// Render targets: a framebuffer object, and the textures that are attached to it.
#pragma once

#include "render/gpu.h"
#include "render/tiles.h"

enum { MAX_COLOR_ATTACHMENTS = 4, MAX_SHARED_COLORS = 3 };

typedef struct {
    const char *name; // for errors, as in "the G-buffer"
    ImageSize size;
    GLenum color_format;
    int color_count;    // of the colour textures that it owns
    bool is_filtered;   // those are sampled bilinearly
    bool has_own_depth; // in a texture that a shadow sampler can read
    // Other framebuffers' textures, up to the first 0. They are attached after its own.
    GLuint shared_colors[MAX_SHARED_COLORS];
    GLuint shared_depth; // another framebuffer's texture, or 0
} FramebufferDesc;

// All zeroes is none.
typedef struct {
    FramebufferDesc desc;
    GLuint handle;
    GLuint colors[MAX_COLOR_ATTACHMENTS];
    GLuint depth;
} Framebuffer;

// Creates the framebuffer afresh, unless it already has that size and format. Its contents are
// then undefined. If the driver refuses, this records a failure, leaves none, and returns false.
bool framebuffer_ensure(Framebuffer *framebuffer, Gpu *gpu, FramebufferDesc desc);
void framebuffer_free(Framebuffer *framebuffer);

// Draws into all of its textures from now on, and sets the viewport to cover them.
void framebuffer_bind(const Framebuffer *framebuffer);
void framebuffer_bind_depth_only(const Framebuffer *framebuffer);
// Waits for the GPU, and reads a whole attachment. `channels` is GL_RED or GL_RGBA.
void framebuffer_read(const Framebuffer *framebuffer, int attachment, GLenum channels,
                      float *values);

// These apply to the framebuffer that is bound.
void framebuffer_set_viewport(IntRect pixels);
void framebuffer_enable_scissor(IntRect pixels);
void framebuffer_clear_color(int attachment, vec4s value);
void framebuffer_clear_depth(float depth);
