#include "base/bytes.h"

#include <string.h>

#include "base/memory.h"

uint8_t *rt_bytes_extend(Bytes *bytes, size_t size) {
    // The spare byte keeps the result non-NULL for a size of zero.
    if (bytes->has_failed || size >= SIZE_MAX / 2 ||
        !TRY_RESERVE(*bytes, bytes->count + size + 1)) {
        bytes->has_failed = true;
        return NULL;
    }
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

void rt_bytes_free(Bytes *bytes) {
    free(bytes->items);
    *bytes = (Bytes){0};
}

void rt_bytes_put(Bytes *bytes, const void *data, size_t size) {
    uint8_t *room = rt_bytes_extend(bytes, size);
    if (room && size)
        memcpy(room, data, size);
}

void rt_bytes_put_uint(Bytes *bytes, uint64_t value, size_t size) {
    uint8_t *room = rt_bytes_extend(bytes, size);
    for (size_t i = 0; room && i < size; i++)
        room[i] = (uint8_t)(value >> 8 * i);
}

void rt_bytes_put_varint(Bytes *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        rt_bytes_put_uint(bytes, value | 0x80, 1);
    rt_bytes_put_uint(bytes, value, 1);
}

void rt_bytes_put_double(Bytes *bytes, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    rt_bytes_put_uint(bytes, bits, sizeof bits);
}

void rt_bytes_put_text(Bytes *bytes, const char *text) {
    rt_bytes_put(bytes, text, strlen(text) + 1);
}

void rt_bytes_put_sized(Bytes *bytes, const void *data, size_t size) {
    rt_bytes_put_varint(bytes, size);
    rt_bytes_put(bytes, data, size);
}

static ByteCursor give_up(ByteCursor *cursor) {
    *cursor = (ByteCursor){.has_failed = true};
    return *cursor;
}

ByteCursor rt_cursor_read(ByteCursor *cursor, uint64_t size) {
    if (cursor->has_failed || size > cursor->remaining)
        return give_up(cursor);
    ByteCursor part = {.data = cursor->data, .remaining = (size_t)size};
    if (size)
        cursor->data += size;
    cursor->remaining -= size;
    return part;
}

uint64_t rt_cursor_read_uint(ByteCursor *cursor, size_t size) {
    ByteCursor part = rt_cursor_read(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < part.remaining; i++)
        value |= (uint64_t)part.data[i] << 8 * i;
    return value;
}

uint64_t rt_cursor_read_varint(ByteCursor *cursor) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = rt_cursor_read_uint(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return give_up(cursor).remaining;
}

float rt_cursor_read_float(ByteCursor *cursor) {
    uint32_t bits = (uint32_t)rt_cursor_read_uint(cursor, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double rt_cursor_read_double(ByteCursor *cursor) {
    uint64_t bits = rt_cursor_read_uint(cursor, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *rt_cursor_read_text(ByteCursor *cursor) {
    const uint8_t *end = cursor->remaining ? memchr(cursor->data, 0, cursor->remaining) : NULL;
    if (!end) {
        give_up(cursor);
        return "";
    }
    return (const char *)rt_cursor_read(cursor, (size_t)(end - cursor->data) + 1).data;
}

ByteCursor rt_cursor_read_sized(ByteCursor *cursor) {
    return rt_cursor_read(cursor, rt_cursor_read_varint(cursor));
}

size_t rt_cursor_read_count(ByteCursor *cursor) {
    uint64_t count = rt_cursor_read_varint(cursor);
    return count <= cursor->remaining ? (size_t)count : give_up(cursor).remaining;
}
