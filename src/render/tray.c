#include "render/tray.h"

#include <glad/gl.h>
#include <string.h>

void tray_fill(Tray *tray, ImageSize size, PixelEncoding kind) {
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT};
    bool is_new = !image_size_equal(size, tray->size) || kind != tray->kind;
    tray->kind = kind;
    if (!tray->buffer)
        glGenBuffers(1, &tray->buffer);
    tray->size = size;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, tray->buffer);
    if (is_new)
        glBufferData(GL_PIXEL_PACK_BUFFER,
                     (GLsizeiptr)size.width * size.height * (GLsizeiptr)bytes_per_pixel(kind), NULL,
                     GL_STREAM_READ);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, types[kind], NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

bool tray_empty(const Tray *tray, uint8_t *pixels, size_t stride, Report *report) {
    size_t row = bytes_per_pixel(tray->kind) * (size_t)tray->size.width;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, tray->buffer);
    const uint8_t *mapped = glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
    for (size_t y = 0; mapped && y < (size_t)tray->size.height; y++)
        memcpy(pixels + y * stride, mapped + y * row, row);
    bool read = mapped && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return read || rt_fail(report, "OpenGL could not hand the picture back");
}

void tray_free(Tray *tray) {
    glDeleteBuffers(1, &tray->buffer);
    *tray = (Tray){0};
}
