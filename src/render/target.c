#include "render/target.h"

enum { SPARE_UNIT = 15 };

void texture_edit(GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + SPARE_UNIT);
    glBindTexture(kind, texture);
}

GLuint texture_create(GLenum kind, GLint filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_edit(kind, texture);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

Target target_create(ImageSize size, GLenum format, int colors) {
    Target target = {size, .own_colors = colors};
    bool is_whole = format == GL_RGBA32UI;
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    for (int i = 0; i < colors; i++) {
        target.colors[i] = texture_create(GL_TEXTURE_2D, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size.width, size.height, 0,
                     is_whole ? GL_RGBA_INTEGER : GL_RGBA, is_whole ? GL_UNSIGNED_INT : GL_FLOAT,
                     NULL);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i, target.colors[i], 0);
    }
    glReadBuffer(colors ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    target_use(&target, colors);
    return target;
}

void target_add_depth(Target *target, GLuint shared) {
    target->owns_depth = !shared;
    target->depth = shared ? shared : texture_create(GL_TEXTURE_2D, GL_LINEAR);
    if (!shared) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, target->size.width,
                     target->size.height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->depth, 0);
}

void target_borrow(Target *target, int place, GLuint color) {
    target->colors[place] = color;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)place, color, 0);
}

void target_smooth(const Target *target) {
    texture_edit(GL_TEXTURE_2D, target->colors[0]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

void target_read(const Target *target, int color, GLenum channels, float *values) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)color);
    glReadPixels(0, 0, target->size.width, target->size.height, channels, GL_FLOAT, values);
}

void target_use(const Target *target, int colors) {
    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                     GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glDrawBuffers(colors, buffers);
    glViewport(0, 0, target->size.width, target->size.height);
}

void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(target->own_colors, target->colors);
    if (target->owns_depth)
        glDeleteTextures(1, &target->depth);
    *target = (Target){0};
}

// Without the extension the picture is the same, but distant surfaces are told apart less finely.
void depth_convention(bool reversed) {
    if (GLAD_GL_ARB_clip_control)
        glClipControl(GL_LOWER_LEFT, reversed ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(reversed ? GL_GEQUAL : GL_LEQUAL);
}

float farthest_depth(void) {
    return GLAD_GL_ARB_clip_control ? 0 : 0.5F;
}
