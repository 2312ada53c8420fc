// Creating and editing OpenGL textures, without disturbing those that are bound for drawing.
#pragma once

#include <glad/gl.h>

// No shader reads from this unit, which is the last that every driver has.
enum { TEXTURE_EDIT_UNIT = 15 };

// Creates a texture that clamps to its edges and has no image yet, and binds it for editing.
GLuint texture_create(GLenum target, GLint filter);
void texture_bind_for_editing(GLenum target, GLuint texture);
