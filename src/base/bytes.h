// Writing and reading little-endian binary data. Both the buffer and the cursor remember a failure,
// so a caller checks once, at the end.
//
// A varint is an unsigned integer in groups of seven bits, lowest first. The top bit of each byte
// says that another follows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A growing buffer of `count` bytes. All zeroes is empty.
typedef struct {
    uint8_t *items;
    size_t count, capacity;
    bool has_failed; // memory ran out, and nothing more is added
} Bytes;

// Adds `size` uninitialised bytes and returns them, or NULL when memory runs out. One more byte
// after them may be written too, for a terminator.
uint8_t *rt_bytes_extend(Bytes *bytes, size_t size);
void rt_bytes_free(Bytes *bytes);
void rt_bytes_put(Bytes *bytes, const void *data, size_t size);
// Appends the lowest `size` bytes of `value`.
void rt_bytes_put_uint(Bytes *bytes, uint64_t value, size_t size);
void rt_bytes_put_varint(Bytes *bytes, uint64_t value);
void rt_bytes_put_double(Bytes *bytes, double value);
// Appends the text and its terminator.
void rt_bytes_put_text(Bytes *bytes, const char *text);
// Appends `size` as a varint, and then the data.
void rt_bytes_put_sized(Bytes *bytes, const void *data, size_t size);

// Borrowed bytes that have not been read yet.
typedef struct {
    const uint8_t *data;
    size_t remaining;
    bool has_failed; // a read went past the end; that read and all later ones give zeroes
} ByteCursor;

static inline ByteCursor rt_bytes_cursor(const Bytes *bytes) {
    return (ByteCursor){.data = bytes->items, .remaining = bytes->count};
}

// Moves past the next `size` bytes, and returns a cursor over them.
ByteCursor rt_cursor_read(ByteCursor *cursor, uint64_t size);
// Reads an integer of `size` bytes.
uint64_t rt_cursor_read_uint(ByteCursor *cursor, size_t size);
uint64_t rt_cursor_read_varint(ByteCursor *cursor);
float rt_cursor_read_float(ByteCursor *cursor);
double rt_cursor_read_double(ByteCursor *cursor);
// Reads text and its terminator. The result points into the data, and is "" on failure.
const char *rt_cursor_read_text(ByteCursor *cursor);
// Reads what rt_bytes_put_sized wrote.
ByteCursor rt_cursor_read_sized(ByteCursor *cursor);
// Reads a varint that counts items of one byte or more. Fails if that many cannot follow.
size_t rt_cursor_read_count(ByteCursor *cursor);
