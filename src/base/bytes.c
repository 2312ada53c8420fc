// Writing and reading little-endian binary data.
#include "base/bytes.h"

#include <string.h>

#include "base/memory.h"

enum { VARINT_GROUP_BITS = 7, VARINT_GROUP_MASK = 0x7f, VARINT_CONTINUES = 0x80 };

uint8_t *rt_bytes_extend(Bytes *bytes, size_t size) {
    // The spare byte also keeps the result non-NULL for a size of zero.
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
    uint8_t *destination = rt_bytes_extend(bytes, size);
    if (destination && size)
        memcpy(destination, data, size);
}

void rt_bytes_put_uint(Bytes *bytes, uint64_t value, size_t size) {
    uint8_t *destination = rt_bytes_extend(bytes, size);
    if (!destination)
        return;
    for (size_t i = 0; i < size; i++)
        destination[i] = (uint8_t)(value >> (8 * i));
}

void rt_bytes_put_varint(Bytes *bytes, uint64_t value) {
    for (; value > VARINT_GROUP_MASK; value >>= VARINT_GROUP_BITS)
        rt_bytes_put_uint(bytes, value | VARINT_CONTINUES, 1);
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

static void mark_failed(ByteCursor *cursor) {
    *cursor = (ByteCursor){.has_failed = true};
}

ByteCursor rt_cursor_read(ByteCursor *cursor, uint64_t size) {
    if (cursor->has_failed || size > cursor->remaining) {
        mark_failed(cursor);
        return *cursor;
    }
    const ByteCursor part = {.data = cursor->data, .remaining = (size_t)size};
    if (size) // an empty cursor's pointer may be NULL, to which not even 0 may be added
        cursor->data += size;
    cursor->remaining -= size;
    return part;
}

uint64_t rt_cursor_read_uint(ByteCursor *cursor, size_t size) {
    const ByteCursor part = rt_cursor_read(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < part.remaining; i++)
        value |= (uint64_t)part.data[i] << (8 * i);
    return value;
}

uint64_t rt_cursor_read_varint(ByteCursor *cursor) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += VARINT_GROUP_BITS) {
        const uint64_t byte = rt_cursor_read_uint(cursor, 1);
        value |= (byte & VARINT_GROUP_MASK) << shift;
        if (!(byte & VARINT_CONTINUES))
            return value;
    }
    mark_failed(cursor);
    return 0;
}

float rt_cursor_read_float(ByteCursor *cursor) {
    const uint32_t bits = (uint32_t)rt_cursor_read_uint(cursor, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double rt_cursor_read_double(ByteCursor *cursor) {
    const uint64_t bits = rt_cursor_read_uint(cursor, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *rt_cursor_read_text(ByteCursor *cursor) {
    const uint8_t *terminator =
        cursor->remaining ? memchr(cursor->data, 0, cursor->remaining) : NULL;
    if (!terminator) {
        mark_failed(cursor);
        return "";
    }
    return (const char *)rt_cursor_read(cursor, (size_t)(terminator - cursor->data) + 1).data;
}

ByteCursor rt_cursor_read_sized(ByteCursor *cursor) {
    return rt_cursor_read(cursor, rt_cursor_read_varint(cursor));
}

size_t rt_cursor_read_count(ByteCursor *cursor) {
    const uint64_t count = rt_cursor_read_varint(cursor);
    if (count > cursor->remaining) {
        mark_failed(cursor);
        return 0;
    }
    return (size_t)count;
}
