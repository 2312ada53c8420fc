// Describes the float attributes of a vertex buffer to OpenGL.
#pragma once

#include <glad/gl.h>
#include <stddef.h>

typedef struct {
    GLuint location; // in the vertex shader
    GLint float_count;
    size_t offset; // bytes from the start of a vertex
} VertexAttribute;

// Points attributes of the bound vertex array into the bound GL_ARRAY_BUFFER. The first vertex is
// `start` bytes into that buffer.
static inline void vertex_attributes_enable(const VertexAttribute *attributes, size_t count,
                                            size_t stride, size_t start) {
    for (size_t i = 0; i < count; i++) {
        glEnableVertexAttribArray(attributes[i].location);
        // OpenGL takes an offset into a buffer as a pointer.
        glVertexAttribPointer(attributes[i].location, attributes[i].float_count, GL_FLOAT, GL_FALSE,
                              (GLsizei)stride, (void *)(start + attributes[i].offset));
    }
}
