// Loads OpenGL for a window, clears the window, and uploads pictures for it.
#include "render/window_gl.h"

#include "render/texture.h"

// A shrunken picture is read from slightly larger mip levels, which keeps it sharp.
static const float MIPMAP_LOD_BIAS = -0.3F;

// `user` points to the loader, since ISO C cannot turn a function pointer into a void pointer.
static GLADapiproc load_function(void *user, const char *name) {
    GlFunctionLoader *const *loader = user;
    return (GLADapiproc)(*loader)(name);
}

bool window_gl_load(GlFunctionLoader *loader, Report *report) {
    return gladLoadGLUserPtr(load_function, &loader) || rt_fail(report, "cannot load OpenGL 3.3");
}

static float color_channel(uint32_t color, int shift) {
    return (float)((color >> shift) & UINT8_MAX) / UINT8_MAX;
}

void window_gl_clear(int width, int height, uint32_t color) {
    glViewport(0, 0, width, height);
    glClearColor(color_channel(color, 24), color_channel(color, 16), color_channel(color, 8), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void window_gl_upload_image(WindowTexture *texture, const Image *image, bool needs_mipmaps) {
    if (!texture->name)
        texture->name = texture_create(GL_TEXTURE_2D, GL_LINEAR);
    texture_bind_for_editing(GL_TEXTURE_2D, texture->name);
    if (texture->width == image->width && texture->height == image->height)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RGBA,
                        GL_UNSIGNED_BYTE, image->pixels);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
    texture->width = image->width;
    texture->height = image->height;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    needs_mipmaps ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, needs_mipmaps ? MIPMAP_LOD_BIAS : 0);
    if (needs_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
}
