// Works out which cells a round draws, and covers them with point sprites.
#include "render/tile_region.h"

#include "render/float_math.h"
#include "render/texture.h"
#include "render/vertex_layout.h"

// The locations of the inputs in tile_sprite.glsl.
typedef enum { SPRITE_CENTRE, SPRITE_SIZE, SPRITE_WEIGHT } SpriteAttribute;

typedef struct {
    vec2s centre;
    float size, weight;
} TileSprite;

typedef ARRAY(TileSprite) TileSpriteList;

// `column` and `row` count squares of that size.
static TileSprite make_sprite(int column, int row, int size_pixels, float weight) {
    return (TileSprite){
        .centre = to_vec2((column + 0.5) * size_pixels, (row + 0.5) * size_pixels),
        .size = (float)size_pixels,
        .weight = weight,
    };
}

static void upload_sprites(SpriteBuffer *sprites, const TileSpriteList *list) {
    static const VertexAttribute attributes[] = {
        {SPRITE_CENTRE, 2, offsetof(TileSprite, centre)},
        {SPRITE_SIZE, 1, offsetof(TileSprite, size)},
        {SPRITE_WEIGHT, 1, offsetof(TileSprite, weight)},
    };
    if (!sprites->vertex_array) {
        glGenVertexArrays(1, &sprites->vertex_array);
        glGenBuffers(1, &sprites->buffer);
    }
    glBindVertexArray(sprites->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sprites->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->count * sizeof(TileSprite)), list->items,
                 GL_STREAM_DRAW);
    vertex_attributes_enable(attributes, COUNT_OF(attributes), sizeof(TileSprite), 0);
    sprites->count = (GLsizei)list->count;
}

static void mark_planned_tiles(TileRegion *region, const TilePlan *plans) {
    const TileGrid cells = cell_grid_of(region->tiles);
    TileSpriteList sprites = {0};
    for (int tile = 0; tile < tile_count(region->tiles); tile++) {
        const TilePlan plan = plans ? plans[tile] : (TilePlan){.weight = 1};
        if (plan.weight <= 0)
            continue;
        const IntRect rect = tile_rect(region->tiles, tile);
        PUSH(sprites, make_sprite(rect.left, rect.bottom, region->tiles.tile_size, plan.weight));
        const IntRect with_margin =
            tile_grid_grow_rect(cells, int_rect_scale(rect, CELLS_PER_TILE), plan.margin_pixels[0],
                                plan.margin_pixels[1]);
        EACH_TILE (cell, cells, with_margin)
            region->is_cell_drawn[cell] = true;
    }
    upload_sprites(&region->weighted_tiles, &sprites);
    free(sprites.items);
}

// Covers the drawn cells of one square with few sprites, as a quadtree does, and counts those
// cells. `column` and `row` count squares that are `size_cells` wide.
static int cover_square(const TileRegion *region, int column, int row, int size_cells,
                        TileSpriteList *sprites) {
    const TileGrid cells = cell_grid_of(region->tiles);
    const size_t earlier_sprite_count = sprites->count;
    int drawn_count = 0;
    if (size_cells == 1) {
        drawn_count = region->is_cell_drawn[row * cells.columns + column];
    } else {
        for (int quarter = 0; quarter < 4; quarter++)
            drawn_count += cover_square(region, 2 * column + quarter % 2, 2 * row + quarter / 2,
                                        size_cells / 2, sprites);
    }
    if (drawn_count == size_cells * size_cells) {
        sprites->count = earlier_sprite_count;
        PUSH(*sprites, make_sprite(column, row, size_cells * cells.tile_size, 1));
    }
    return drawn_count;
}

static void cover_drawn_cells(TileRegion *region) {
    TileSpriteList sprites = {0};
    region->tile_bounds = (IntRect){0};
    region->is_whole_band = true;
    for (int tile = 0; tile < tile_count(region->tiles); tile++) {
        const IntRect rect = tile_rect(region->tiles, tile);
        const int drawn_count =
            cover_square(region, rect.left, rect.bottom, CELLS_PER_TILE, &sprites);
        region->is_tile_drawn[tile] = drawn_count > 0;
        region->is_whole_band &= drawn_count == CELLS_PER_TILE * CELLS_PER_TILE;
        if (drawn_count > 0)
            region->tile_bounds = int_rect_union(region->tile_bounds, rect);
    }
    upload_sprites(&region->drawn_squares, &sprites);
    free(sprites.items);
}

static void upload_drawn_tiles(TileRegion *region) {
    if (!region->drawn_tiles_texture)
        region->drawn_tiles_texture = texture_create(GL_TEXTURE_2D, GL_NEAREST);
    texture_bind_for_editing(GL_TEXTURE_2D, region->drawn_tiles_texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, region->tiles.columns, region->tiles.rows, 0, GL_RED,
                 GL_UNSIGNED_BYTE, region->is_tile_drawn);
}

void tile_region_set(TileRegion *region, const RenderFrame *frame, const TilePlan *plans) {
    region->tiles = frame->tiles;
    region->band_size = frame->band_size;
    free(region->is_cell_drawn);
    free(region->is_tile_drawn);
    region->is_cell_drawn = rt_alloc((size_t)tile_count(cell_grid_of(frame->tiles)), sizeof(bool));
    region->is_tile_drawn = rt_alloc((size_t)tile_count(frame->tiles), sizeof(bool));
    mark_planned_tiles(region, plans);
    cover_drawn_cells(region);
    upload_drawn_tiles(region);
}

static void free_sprites(SpriteBuffer *sprites) {
    glDeleteVertexArrays(1, &sprites->vertex_array);
    glDeleteBuffers(1, &sprites->buffer);
}

void tile_region_free(TileRegion *region) {
    free_sprites(&region->weighted_tiles);
    free_sprites(&region->drawn_squares);
    glDeleteTextures(1, &region->drawn_tiles_texture);
    free(region->is_cell_drawn);
    free(region->is_tile_drawn);
    *region = (TileRegion){0};
}

// ---- Culling

static bool draws_any_pixel(const TileRegion *region, int tile, IntRect pixels) {
    const TileGrid cells = cell_grid_of(region->tiles);
    const IntRect overlap =
        int_rect_intersection(int_rect_to_tiles(pixels, cells.tile_size),
                              int_rect_scale(tile_rect(region->tiles, tile), CELLS_PER_TILE));
    EACH_TILE (cell, cells, overlap) {
        if (region->is_cell_drawn[cell])
            return true;
    }
    return false;
}

static bool can_show(const TileRegion *region, const TilePlan *plans, const ScreenBounds *bounds) {
    EACH_TILE (tile, region->tiles, bounds->tiles) {
        if (region->is_tile_drawn[tile] && bounds->min_depth <= plans[tile].max_depth &&
            draws_any_pixel(region, tile, bounds->pixels))
            return true;
    }
    return false;
}

static void filter_list(const TileRegion *region, const TilePlan *plans, const DrawList *all,
                        DrawList *kept) {
    kept->count = 0;
    EACH (draw, *all) {
        if (!plans || can_show(region, plans, &draw->bounds))
            PUSH(*kept, *draw);
    }
}

void tile_region_filter_draws(const TileRegion *region, const TilePlan *plans, const DrawLists *all,
                              DrawLists *kept) {
    filter_list(region, plans, &all->opaque, &kept->opaque);
    filter_list(region, plans, &all->decals, &kept->decals);
    filter_list(region, plans, &all->transparent, &kept->transparent);
}

// ---- Drawing

// A point whose centre is outside the viewport is not drawn at all, so the viewport is widened to
// whole tiles meanwhile.
static void draw_sprites(const TileRegion *region, const SpriteBuffer *sprites,
                         ShaderCache *shaders) {
    const ImageSize padded_size =
        int_rect_size(int_rect_scale(tile_grid_bounds(region->tiles), region->tiles.tile_size));
    SET_UNIFORMS(shaders, &(TileSpriteUniforms){.viewport_size = size_to_vec2(padded_size)});
    glViewport(0, 0, padded_size.width, padded_size.height);
    glBindVertexArray(sprites->vertex_array);
    glDrawArrays(GL_POINTS, 0, sprites->count);
    glViewport(0, 0, region->band_size.width, region->band_size.height);
}

void tile_region_use_shader(const TileRegion *region, ShaderCache *shaders,
                            ShaderVariant fragment) {
    shader_use(shaders, region->is_whole_band ? fullscreen_vert() : tile_vert(), fragment);
}

void tile_region_draw(const TileRegion *region, ShaderCache *shaders) {
    if (region->is_whole_band)
        shader_draw_fullscreen(shaders);
    else
        draw_sprites(region, &region->drawn_squares, shaders);
}

void tile_region_draw_weighted_tiles(const TileRegion *region, ShaderCache *shaders) {
    draw_sprites(region, &region->weighted_tiles, shaders);
}
