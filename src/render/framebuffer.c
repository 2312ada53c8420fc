// Creates, checks and binds framebuffers.
#include "render/framebuffer.h"

#include <assert.h>

#include "render/texture.h"

static int attachment_count(const FramebufferDesc *desc) {
    int shared_count = 0;
    while (shared_count < MAX_SHARED_COLORS && desc->shared_colors[shared_count])
        shared_count++;
    return desc->color_count + shared_count;
}

static GLuint create_color_texture(const FramebufferDesc *desc) {
    const GLuint texture =
        texture_create(GL_TEXTURE_2D, desc->is_filtered ? GL_LINEAR : GL_NEAREST);
    const bool is_integer = desc->color_format == GL_RGBA32UI;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)desc->color_format, desc->size.width, desc->size.height,
                 0, is_integer ? GL_RGBA_INTEGER : GL_RGBA, is_integer ? GL_UNSIGNED_INT : GL_FLOAT,
                 NULL);
    return texture;
}

static GLuint create_depth_texture(ImageSize size) {
    const GLuint texture = texture_create(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size.width, size.height, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    return texture;
}

static Framebuffer create_framebuffer(const FramebufferDesc *desc) {
    assert(attachment_count(desc) <= MAX_COLOR_ATTACHMENTS);
    assert(!desc->has_own_depth || !desc->shared_depth);
    Framebuffer framebuffer = {
        .desc = *desc,
        .depth = desc->has_own_depth ? create_depth_texture(desc->size) : desc->shared_depth,
    };
    glGenFramebuffers(1, &framebuffer.handle);
    framebuffer_bind(&framebuffer);
    for (int i = 0; i < attachment_count(desc); i++) {
        framebuffer.colors[i] = i < desc->color_count ? create_color_texture(desc)
                                                      : desc->shared_colors[i - desc->color_count];
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i,
                             framebuffer.colors[i], 0);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, framebuffer.depth, 0);
    glReadBuffer(attachment_count(desc) ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    return framebuffer;
}

bool framebuffer_ensure(Framebuffer *framebuffer, Gpu *gpu, FramebufferDesc desc) {
    if (framebuffer->handle && image_size_equal(framebuffer->desc.size, desc.size) &&
        framebuffer->desc.color_format == desc.color_format)
        return true;
    framebuffer_free(framebuffer);
    if (!gpu_check_size(gpu, desc.name, desc.size, gpu->limits.framebuffer_size))
        return false;
    *framebuffer = create_framebuffer(&desc);
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gpu_record_failure(gpu,
                       "this OpenGL driver cannot draw into %s, at %dx%d with format 0x%x: its "
                       "framebuffer status is 0x%x",
                       desc.name, desc.size.width, desc.size.height, desc.color_format, status);
    framebuffer_free(framebuffer);
    return false;
}

void framebuffer_free(Framebuffer *framebuffer) {
    glDeleteFramebuffers(1, &framebuffer->handle);
    glDeleteTextures(framebuffer->desc.color_count, framebuffer->colors);
    if (framebuffer->desc.has_own_depth)
        glDeleteTextures(1, &framebuffer->depth);
    *framebuffer = (Framebuffer){0};
}

static void bind_attachments(const Framebuffer *framebuffer, int color_count) {
    static const GLenum attachments[MAX_COLOR_ATTACHMENTS] = {
        GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->handle);
    if (color_count)
        glDrawBuffers(color_count, attachments);
    else
        glDrawBuffer(GL_NONE);
    framebuffer_set_viewport(int_rect_of_size(framebuffer->desc.size));
}

void framebuffer_bind(const Framebuffer *framebuffer) {
    bind_attachments(framebuffer, attachment_count(&framebuffer->desc));
}

void framebuffer_bind_depth_only(const Framebuffer *framebuffer) {
    bind_attachments(framebuffer, 0);
}

void framebuffer_read(const Framebuffer *framebuffer, int attachment, GLenum channels,
                      float *values) {
    const ImageSize size = framebuffer->desc.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer->handle);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)attachment);
    glReadPixels(0, 0, size.width, size.height, channels, GL_FLOAT, values);
}

void framebuffer_set_viewport(IntRect pixels) {
    const ImageSize size = int_rect_size(pixels);
    glViewport(pixels.left, pixels.bottom, size.width, size.height);
}

void framebuffer_enable_scissor(IntRect pixels) {
    const ImageSize size = int_rect_size(pixels);
    glScissor(pixels.left, pixels.bottom, size.width, size.height);
    glEnable(GL_SCISSOR_TEST);
}

void framebuffer_clear_color(int attachment, vec4s value) {
    glClearBufferfv(GL_COLOR, attachment, value.raw);
}

void framebuffer_clear_depth(float depth) {
    glClearBufferfv(GL_DEPTH, 0, &depth);
}
