// Little-endian writing and reading. Both remember a failure, so callers check once, at the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *items;
    size_t count, capacity;
    bool has_failed; // memory ran out
} Bytes;

// Adds `size` uninitialised bytes and returns them, or NULL when memory ran out.
uint8_t *rt_bytes_extend(Bytes *bytes, size_t size);
void rt_bytes_free(Bytes *bytes);
void rt_bytes_put(Bytes *bytes, const void *data, size_t size);
void rt_bytes_put_uint(Bytes *bytes, uint64_t value, size_t size);
void rt_bytes_put_varint(Bytes *bytes, uint64_t value);
void rt_bytes_put_double(Bytes *bytes, double value);
void rt_bytes_put_text(Bytes *bytes, const char *text); // with its terminator
void rt_bytes_put_sized(Bytes *bytes, const void *data,
                        size_t size); // after its length, as a varint

typedef struct {
    const uint8_t *data;
    size_t remaining;
    bool has_failed; // something was read past the end; such reads give zeroes
} ByteCursor;

static inline ByteCursor rt_bytes_cursor(const Bytes *bytes) {
    return (ByteCursor){.data = bytes->items, .remaining = bytes->count};
}

ByteCursor rt_cursor_read(ByteCursor *cursor, uint64_t size); // the next `size` bytes
uint64_t rt_cursor_read_uint(ByteCursor *cursor, size_t size);
uint64_t rt_cursor_read_varint(ByteCursor *cursor);
float rt_cursor_read_float(ByteCursor *cursor);
double rt_cursor_read_double(ByteCursor *cursor);
const char *rt_cursor_read_text(ByteCursor *cursor); // points into the data
ByteCursor rt_cursor_read_sized(ByteCursor *cursor);
// A varint that counts items of one byte or more. Fails if that many cannot follow.
size_t rt_cursor_read_count(ByteCursor *cursor);
