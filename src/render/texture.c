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

GLuint texture_create_cube_map(Gpu *gpu, Image faces[CUBE_FACE_COUNT], bool is_srgb) {
    int size = 0;
    for (int i = 0; i < CUBE_FACE_COUNT; i++)
        size = faces[i].width > size ? faces[i].width : size;
    if (!gpu_check_size(gpu, "a face of the skybox", (ImageSize){size, size},
                        gpu->limits.cube_map_size))
        return 0;
    const GLuint texture = texture_create(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    for (GLenum i = 0; i < CUBE_FACE_COUNT; i++) {
        image_resize(&faces[i], size, size);
        texture_upload_image(GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, &faces[i], is_srgb);
    }
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    return texture;
}
