// The part of the picture that a round of sub-frames covers.
#pragma once

#include "render/program.h"
#include "render/renderer.h"

enum { SPLITS = 4 };

// Margins are kept to cells, of which a tile has SPLITS to a side.
static inline Tiling cells_of(Tiling tiling) {
    return (Tiling){tiling.side / SPLITS, SPLITS * tiling.columns, SPLITS * tiling.rows};
}

typedef struct {
    GLuint array, buffer;
    GLsizei count;
} Squares;

typedef struct {
    Tiling tiling;
    ImageSize size;
    Squares wanted;   // the tiles that it adds to, each with its weight
    Squares drawn;    // those, and their margins
    bool is_whole;    // everything is drawn
    bool *touched;    // by tile: some of it is drawn
    bool *cells;      // the same for the smaller squares that it is made of
    GLuint mask;      // the same, as a texture
    Rectangle bounds; // of those tiles
} Region;

Region region_create(Tiling tiling, ImageSize size);
void region_free(Region *region);
void region_set(Region *region, const TileOrder *orders); // NULL for every tile
// Whether any of these pixels that lie in a tile are drawn.
bool region_meets(const Region *region, int tile, Rectangle pixels);

// Chooses a program whose vertex shader suits region_draw.
Program *region_program(const Region *region, Programs *programs, const char *fragment,
                        unsigned options);
void region_draw(const Region *region, Programs *programs, Program *program);
// With square.vert or smear.vert.
void region_draw_wanted(const Region *region, Program *program);
