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
    return texture;
}
