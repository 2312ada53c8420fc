// Creating and editing OpenGL textures, without disturbing those that are bound for drawing.
#pragma once

#include <glad/gl.h>

#include "model/image.h"
#include "render/gpu.h"
#include "take/declarations.h"

// No shader reads from this unit, which is the last that every driver has.
enum { TEXTURE_EDIT_UNIT = 47 };

// Creates a texture that clamps to its edges and has no image yet, and binds it for editing.
GLuint texture_create(GLenum target, GLint filter);
void texture_bind_for_editing(GLenum target, GLuint texture);
// `target` is GL_TEXTURE_2D or a face of a cube map, of the texture that is bound for editing.
void texture_upload_image(GLenum target, const Image *image, bool is_srgb);
// Resizes the faces to the width of the widest, and makes a cube map of them, with mipmaps. Returns
// 0 if they are too large.
GLuint texture_create_cube_map(Gpu *gpu, Image faces[CUBE_FACE_COUNT], bool is_srgb);
