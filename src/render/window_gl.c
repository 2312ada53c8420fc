#include "render/window_gl.h"

#include "render/target.h"

static GLADapiproc find_with(void *finder, const char *name) {
    return (GLADapiproc)(*(GlFunctionLoader **)finder)(name);
}

bool window_gl_load(GlFunctionLoader *find, Report *report) {
    return gladLoadGLUserPtr(find_with, &find) || rt_fail(report, "cannot load OpenGL 3.3");
}

void window_gl_clear(int width, int height, uint32_t color) {
    glViewport(0, 0, width, height);
    glClearColor((float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                 (float)(color >> 8 & 255) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

unsigned window_gl_upload_image(unsigned texture, const Image *image, bool shrinks) {
    texture = texture ? texture : texture_create(GL_TEXTURE_2D, GL_LINEAR);
    texture_edit(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    shrinks ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, shrinks ? -0.3F : 0);
    if (shrinks)
        glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}
