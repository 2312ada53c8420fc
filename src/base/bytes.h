// Little-endian writing and reading. Both remember a failure, so callers check once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *items;
    size_t count, capacity;
    bool failed; // memory ran out
} Bytes;

// Adds `size` uninitialised bytes and returns them, or NULL when memory ran out.
uint8_t *rt_bytes_extend(Bytes *bytes, size_t size);
void rt_bytes_free(Bytes *bytes);
void rt_put(Bytes *bytes, const void *data, size_t size);
void rt_put_uint(Bytes *bytes, uint64_t value, size_t size);
void rt_put_varint(Bytes *bytes, uint64_t value);
void rt_put_double(Bytes *bytes, double value);
void rt_put_text(Bytes *bytes, const char *text);               // with its terminator
void rt_put_sized(Bytes *bytes, const void *data, size_t size); // after its length, as a varint

typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed; // something was read past the end; such reads give zeroes
} Cursor;

static inline Cursor rt_cursor(const Bytes *bytes) {
    return (Cursor){.at = bytes->items, .left = bytes->count};
}

Cursor rt_get(Cursor *cursor, uint64_t size); // the next `size` bytes
uint64_t rt_get_uint(Cursor *cursor, size_t size);
uint64_t rt_get_varint(Cursor *cursor);
float rt_get_float(Cursor *cursor);
double rt_get_double(Cursor *cursor);
const char *rt_get_text(Cursor *cursor); // points into the data
Cursor rt_get_sized(Cursor *cursor);
// A varint that counts items of one byte or more. Fails if that many cannot follow.
size_t rt_get_count(Cursor *cursor);
