#include "take/block.h"

#include <math.h>
#include <string.h>

#include "take/column.h"

void rt_block_put(Bytes *chunk, Block block, const double *rows) {
    Bytes columns = {0};
    for (size_t column = 0; column < block.width; column++)
        rt_column_encode(&columns, rows + column, block.rows, block.width);
    rt_put_varint(chunk, block.track);
    rt_put_varint(chunk, block.carried);
    rt_put_varint(chunk, block.rows);
    rt_put_varint(chunk, block.width);
    rt_put_sized(chunk, columns.items, columns.count);
    chunk->failed |= columns.failed;
    rt_bytes_free(&columns);
}

bool rt_block_next(Cursor *chunk, Block *block) {
    block->track = rt_get_varint(chunk);
    block->carried = rt_get_varint(chunk);
    block->rows = rt_get_varint(chunk);
    block->width = rt_get_varint(chunk);
    block->columns = rt_get_sized(chunk);
    return !chunk->failed && block->rows > 0 && block->rows <= BLOCK_MAX_ROWS &&
           block->carried <= block->rows && block->width > ROW_FLAGS;
}

static bool rows_make_sense(const double *rows, size_t count, size_t width) {
    for (size_t i = 0; i < count * width; i++) {
        if (!(fabs(rows[i]) <= VALUE_LIMIT))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const double *row = rows + i * width;
        if (row[ROW_FLAGS] < 0 || row[ROW_FLAGS] > UINT32_MAX ||
            (i > 0 && row[ROW_TIME] < (row - width)[ROW_TIME]))
            return false;
    }
    return true;
}

bool rt_block_decode(const Block *block, const Layout *layout, Numbers *rows) {
    size_t width = layout->width;
    if (!width || !TRY_RESERVE(*rows, rows->count + block->rows * width))
        return false;
    double *first = rows->items + rows->count;
    for (size_t i = 0; block->width < width && i < block->rows; i++)
        memcpy(first + i * width, layout->initial, width * sizeof *first);
    Cursor columns = block->columns;
    for (size_t column = 0; column < block->width && column < width; column++) {
        if (!rt_column_decode(&columns, first + column, block->rows, width))
            return false;
    }
    if (!rows_make_sense(first, block->rows, width))
        return false;
    rows->count += block->rows * width;
    return true;
}
