// Creates and binds OpenGL textures for editing.
#include "render/texture.h"

void texture_bind_for_editing(GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + TEXTURE_EDIT_UNIT);
    glBindTexture(target, texture);
}

GLuint texture_create(GLenum target, GLint filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    texture_bind_for_editing(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return texture;
}

void texture_upload_image(GLenum target, const Image *image, bool is_srgb) {
    glTexImage2D(target, 0, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
}
