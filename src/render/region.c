#include "render/region.h"

#include "render/target.h"

typedef struct {
    float x, y, side, value;
} Square;

typedef ARRAY(Square) SquareList;

static Squares squares_create(void) {
    Squares squares = {0};
    glGenVertexArrays(1, &squares.array);
    glGenBuffers(1, &squares.buffer);
    glBindVertexArray(squares.array);
    glBindBuffer(GL_ARRAY_BUFFER, squares.buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    return squares;
}

Region region_create(Tiling tiling, ImageSize size) {
    return (Region){tiling,
                    size,
                    squares_create(),
                    squares_create(),
                    .touched = rt_alloc(tile_count(tiling), sizeof(bool)),
                    .mask = texture_create(GL_TEXTURE_2D, GL_NEAREST)};
}

void region_free(Region *region) {
    glDeleteVertexArrays(2, (GLuint[]){region->wanted.array, region->drawn.array});
    glDeleteBuffers(2, (GLuint[]){region->wanted.buffer, region->drawn.buffer});
    glDeleteTextures(1, &region->mask);
    free(region->touched);
    free(region->cells);
}

static void send(Squares *squares, SquareList *list) {
    glBindBuffer(GL_ARRAY_BUFFER, squares->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->count * sizeof(Square)), list->items,
                 GL_STREAM_DRAW);
    squares->count = (GLsizei)list->count;
    free(list->items);
}

static Square square_at(int column, int row, int side, float value) {
    return (Square){((float)column + 0.5F) * (float)side, ((float)row + 0.5F) * (float)side,
                    (float)side, value};
}

static void mark_cells(bool *marked, Tiling cells, int column, int row, const float margin[2]) {
    int across = (int)fmin(ceil((double)margin[0] / cells.side), cells.columns);
    int up = (int)fmin(ceil((double)margin[1] / cells.side), cells.rows);
    Rectangle around = {(int)fmax(SPLITS * column - across, 0), (int)fmax(SPLITS * row - up, 0),
                        (int)fmin(SPLITS * (column + 1) + across, cells.columns),
                        (int)fmin(SPLITS * (row + 1) + up, cells.rows)};
    EACH_TILE (cell, cells, around)
        marked[cell] = true;
}

// Covers the marked cells of a square, which is `side` cells wide, with few squares. Counts them.
static int add_drawn(SquareList *drawn, const bool *marked, Tiling cells, int column, int row,
                     int side) {
    size_t before = drawn->count;
    int count = side == 1 && marked[row * cells.columns + column];
    for (int quarter = 0; side > 1 && quarter < 4; quarter++)
        count += add_drawn(drawn, marked, cells, 2 * column + quarter % 2, 2 * row + quarter / 2,
                           side / 2);
    if (count == side * side) {
        drawn->count = before;
        PUSH(*drawn, square_at(column, row, side * cells.side, 1));
    }
    return count;
}

void region_set(Region *region, const TileOrder *orders) {
    Tiling tiling = region->tiling, cells = cells_of(tiling);
    Rectangle all = {0, 0, tiling.columns, tiling.rows}, *bounds = &region->bounds;
    free(region->cells);
    bool *marked = region->cells = rt_alloc(tile_count(cells), sizeof *marked);
    SquareList wanted = {0}, drawn = {0};
    EACH_TILE (tile, tiling, all) {
        TileOrder order = orders ? orders[tile] : (TileOrder){1};
        if (order.weight <= 0)
            continue;
        PUSH(wanted, square_at(tile % tiling.columns, tile_row, tiling.side, order.weight));
        mark_cells(marked, cells, tile % tiling.columns, tile_row, order.margin);
    }
    *bounds = (Rectangle){0};
    region->is_whole = true;
    EACH_TILE (tile, tiling, all) {
        int column = tile % tiling.columns;
        int count = add_drawn(&drawn, marked, cells, column, tile_row, SPLITS);
        region->touched[tile] = count > 0;
        region->is_whole &= count == SPLITS * SPLITS;
        if (count > 0)
            *bounds =
                rectangle_around(*bounds, (Rectangle){column, tile_row, column + 1, tile_row + 1});
    }
    texture_edit(GL_TEXTURE_2D, region->mask);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, tiling.columns, tiling.rows, 0, GL_RED, GL_UNSIGNED_BYTE,
                 region->touched);
    send(&region->wanted, &wanted);
    send(&region->drawn, &drawn);
}

bool region_meets(const Region *region, int tile, Rectangle pixels) {
    Tiling cells = cells_of(region->tiling);
    int x = tile % region->tiling.columns * SPLITS, y = tile / region->tiling.columns * SPLITS;
    Rectangle both = rectangle_within(rectangle_in_squares(pixels, cells.side),
                                      (Rectangle){x, y, x + SPLITS, y + SPLITS});
    EACH_TILE (cell, cells, both) {
        if (region->cells[cell])
            return true;
    }
    return false;
}

Program *region_program(const Region *region, Programs *programs, const char *fragment,
                        unsigned options) {
    return program_use(programs, region->is_whole ? "screen.vert" : "square.vert", fragment,
                       options);
}

// A point whose middle is outside the viewport is not drawn at all.
static void draw_squares(const Region *region, const Squares *squares, Program *program) {
    Tiling tiling = region->tiling;
    uniform_2(program, "viewport", tiling.columns * tiling.side, tiling.rows * tiling.side);
    glViewport(0, 0, tiling.columns * tiling.side, tiling.rows * tiling.side);
    glBindVertexArray(squares->array);
    glDrawArrays(GL_POINTS, 0, squares->count);
    glViewport(0, 0, region->size.width, region->size.height);
}

void region_draw(const Region *region, Programs *programs, Program *program) {
    if (region->is_whole)
        programs_draw(programs, 3);
    else
        draw_squares(region, &region->drawn, program);
}

void region_draw_wanted(const Region *region, Program *program) {
    draw_squares(region, &region->wanted, program);
}
