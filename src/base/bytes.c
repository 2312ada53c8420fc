#include "base/bytes.h"

#include <string.h>

#include "base/memory.h"

uint8_t *rt_bytes_extend(Bytes *bytes, size_t size) {
    // The spare byte keeps the result non-NULL for a size of zero.
    if (bytes->failed || size >= SIZE_MAX / 2 || !TRY_RESERVE(*bytes, bytes->count + size + 1)) {
        bytes->failed = true;
        return NULL;
    }
    bytes->count += size;
    return bytes->items + bytes->count - size;
}

void rt_bytes_free(Bytes *bytes) {
    free(bytes->items);
    *bytes = (Bytes){0};
}

void rt_put(Bytes *bytes, const void *data, size_t size) {
    uint8_t *room = rt_bytes_extend(bytes, size);
    if (room && size)
        memcpy(room, data, size);
}

void rt_put_uint(Bytes *bytes, uint64_t value, size_t size) {
    uint8_t *room = rt_bytes_extend(bytes, size);
    for (size_t i = 0; room && i < size; i++)
        room[i] = (uint8_t)(value >> 8 * i);
}

void rt_put_varint(Bytes *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        rt_put_uint(bytes, value | 0x80, 1);
    rt_put_uint(bytes, value, 1);
}

void rt_put_double(Bytes *bytes, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    rt_put_uint(bytes, bits, sizeof bits);
}

void rt_put_text(Bytes *bytes, const char *text) {
    rt_put(bytes, text, strlen(text) + 1);
}

void rt_put_sized(Bytes *bytes, const void *data, size_t size) {
    rt_put_varint(bytes, size);
    rt_put(bytes, data, size);
}

static Cursor give_up(Cursor *cursor) {
    *cursor = (Cursor){.failed = true};
    return *cursor;
}

Cursor rt_get(Cursor *cursor, uint64_t size) {
    if (cursor->failed || size > cursor->left)
        return give_up(cursor);
    Cursor part = {.at = cursor->at, .left = (size_t)size};
    if (size)
        cursor->at += size;
    cursor->left -= size;
    return part;
}

uint64_t rt_get_uint(Cursor *cursor, size_t size) {
    Cursor part = rt_get(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < part.left; i++)
        value |= (uint64_t)part.at[i] << 8 * i;
    return value;
}

uint64_t rt_get_varint(Cursor *cursor) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = rt_get_uint(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return give_up(cursor).left;
}

float rt_get_float(Cursor *cursor) {
    uint32_t bits = (uint32_t)rt_get_uint(cursor, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double rt_get_double(Cursor *cursor) {
    uint64_t bits = rt_get_uint(cursor, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

const char *rt_get_text(Cursor *cursor) {
    const uint8_t *end = cursor->left ? memchr(cursor->at, 0, cursor->left) : NULL;
    if (!end) {
        give_up(cursor);
        return "";
    }
    return (const char *)rt_get(cursor, (size_t)(end - cursor->at) + 1).at;
}

Cursor rt_get_sized(Cursor *cursor) {
    return rt_get(cursor, rt_get_varint(cursor));
}

size_t rt_get_count(Cursor *cursor) {
    uint64_t count = rt_get_varint(cursor);
    return count <= cursor->left ? (size_t)count : give_up(cursor).left;
}
