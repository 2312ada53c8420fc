// Copies pictures from the GPU to memory.
#include "render/readback.h"

#include <string.h>

#include "render/gpu.h"

static size_t row_bytes(const Readback *readback) {
    return bytes_per_pixel(readback->encoding) * (size_t)readback->size.width;
}

void readback_start(Readback *readback, ImageSize size, PixelEncoding encoding) {
    static const GLenum channel_types[] = {
        [PIXELS_SRGB8] = GL_UNSIGNED_BYTE,
        [PIXELS_SRGB16] = GL_UNSIGNED_SHORT,
        [PIXELS_LINEAR_FLOAT] = GL_FLOAT,
    };
    if (!readback->pixel_buffer)
        glGenBuffers(1, &readback->pixel_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixel_buffer);
    if (!image_size_equal(size, readback->size) || encoding != readback->encoding) {
        readback->size = size;
        readback->encoding = encoding;
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)(row_bytes(readback) * (size_t)size.height),
                     NULL, GL_STREAM_READ);
    }
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, channel_types[encoding], NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

bool readback_finish(const Readback *readback, uint8_t *pixels, size_t stride_bytes,
                     Report *report) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->pixel_buffer);
    const uint8_t *mapped = glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
    bool is_read = false;
    if (mapped) {
        for (size_t y = 0; y < (size_t)readback->size.height; y++)
            memcpy(pixels + y * stride_bytes, mapped + y * row_bytes(readback),
                   row_bytes(readback));
        is_read = glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return is_read || gpu_fail("OpenGL could not hand the picture back", readback->size, report);
}

void readback_free(Readback *readback) {
    glDeleteBuffers(1, &readback->pixel_buffer);
    *readback = (Readback){0};
}
