// Encodes and decodes a block: its header, and then its columns one after another.
#include "take/block.h"

#include <math.h>
#include <string.h>

#include "take/column.h"

void rt_block_encode(Bytes *chunk, Block block, const double *rows) {
    Bytes columns = {0};
    for (size_t column = 0; column < block.column_count; column++)
        rt_column_encode(&columns, rows + column, block.row_count, block.column_count);
    rt_bytes_put_varint(chunk, block.track);
    rt_bytes_put_varint(chunk, block.carried_rows);
    rt_bytes_put_varint(chunk, block.row_count);
    rt_bytes_put_varint(chunk, block.column_count);
    rt_bytes_put_sized(chunk, columns.items, columns.count);
    chunk->has_failed |= columns.has_failed;
    rt_bytes_free(&columns);
}

bool rt_block_read_header(ByteCursor *chunk, Block *block) {
    block->track = rt_cursor_read_varint(chunk);
    block->carried_rows = rt_cursor_read_varint(chunk);
    block->row_count = rt_cursor_read_varint(chunk);
    block->column_count = rt_cursor_read_varint(chunk);
    block->columns = rt_cursor_read_sized(chunk);
    return !chunk->has_failed && block->row_count > 0 && block->row_count <= BLOCK_MAX_ROWS &&
           block->carried_rows <= block->row_count && block->column_count > ROW_FLAGS;
}

static bool rows_are_valid(const double *rows, size_t count, size_t width) {
    for (size_t i = 0; i < count * width; i++) {
        if (!(fabs(rows[i]) <= MAX_STORED_VALUE))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const double *row = rows + i * width;
        const bool goes_back_in_time = i > 0 && row[ROW_TIME] < (row - width)[ROW_TIME];
        if (row[ROW_FLAGS] < 0 || row[ROW_FLAGS] > UINT32_MAX || goes_back_in_time)
            return false;
    }
    return true;
}

bool rt_block_decode(const Block *block, const TrackLayout *layout, DoubleArray *rows) {
    size_t width = layout->width;
    if (!width || !TRY_RESERVE(*rows, rows->count + block->row_count * width))
        return false;
    double *new_rows = rows->items + rows->count;
    if (block->column_count < width) {
        for (size_t i = 0; i < block->row_count; i++)
            memcpy(new_rows + i * width, layout->initial_row, width * sizeof *new_rows);
    }
    ByteCursor columns = block->columns;
    for (size_t column = 0; column < block->column_count && column < width; column++) {
        if (!rt_column_decode(&columns, new_rows + column, block->row_count, width))
            return false;
    }
    if (!rows_are_valid(new_rows, block->row_count, width))
        return false;
    rows->count += block->row_count * width;
    return true;
}
