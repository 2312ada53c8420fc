// Drops the scenery that stays hidden throughout the shutter, judged by the first sub-frame's
// depths.
#include "render/passes.h"

// With fewer triangles in view, it costs more than it saves.
enum { WORTHWHILE_TRIANGLES = 30000 };

// Motion at the frame's centre is taken to hold for half a shutter each way, and a little more.
static const double PARALLAX_SHARE = 0.6;

static float *read_depths(Renderer *renderer, Tiling cells) {
    if (!renderer->depths.framebuffer)
        renderer->depths = target_create((ImageSize){cells.columns, cells.rows}, GL_R32F, 1);
    Program *program = program_use(&renderer->programs, "screen.vert", "farthest.frag", 0);
    target_use(&renderer->depths, 1);
    uniform_texture(program, "motion", 0, GL_TEXTURE_2D, renderer->surfaces.colors[1], 0);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_1(program, "side", cells.side);
    programs_draw(&renderer->programs, 3);
    float *depths = rt_alloc(tile_count(cells), sizeof *depths);
    target_read(&renderer->depths, 0, GL_RED, depths);
    return depths;
}

// A gap slides over what is behind it by as much as the motions at its rim differ. Each axis is
// widened in turn.
static float *widen_gaps(const Renderer *renderer, Tiling cells, const TileSight *sights,
                         float *depths, int axis) {
    float *widened = rt_alloc(tile_count(cells), sizeof *widened);
    Rectangle all = {0, 0, cells.columns, cells.rows};
    EACH_TILE (cell, cells, all) {
        int column = cell % cells.columns;
        const TileSight *sight =
            &sights[cell_row / SPLITS * renderer->tiling.columns + column / SPLITS];
        int by = (int)fmin(
            floor((PARALLAX_SHARE * sight->parallax[axis] + 2 * sight->defocus) / cells.side +
                  0.75),
            cells.columns + cells.rows);
        Rectangle reach = rectangle_within(
            (Rectangle){column - (axis ? 0 : by), cell_row - (axis ? by : 0),
                        column + 1 + (axis ? 0 : by), cell_row + 1 + (axis ? by : 0)},
            all);
        EACH_TILE (other, cells, reach)
            widened[other] = widened[other] > depths[cell] ? widened[other] : depths[cell];
    }
    free(depths);
    return widened;
}

static bool is_hidden(Tiling cells, const float *depths, const Draw *draw) {
    const Reach *reach = &draw->reach;
    // Nothing is known of what lies over the picture's edge, or of what moves by itself.
    if (!draw->part || draw->options & (OPTION_MOVING | OPTION_BENT) ||
        reach->at_centre.x == reach->at_centre.right)
        return false;
    Rectangle covered = rectangle_in_squares(reach->at_centre, cells.side);
    EACH_TILE (cell, cells, covered) {
        if (1.05 * depths[cell] >= reach->nearest)
            return false;
    }
    return true;
}

void hiding_cull(Renderer *renderer, const TileSight *sights) {
    size_t triangles = 0;
    EACH (draw, renderer->solids)
        triangles += draw->count / 3;
    if (triangles < WORTHWHILE_TRIANGLES)
        return;
    Tiling cells = cells_of(renderer->tiling);
    float *depths = read_depths(renderer, cells);
    for (int axis = 0; axis < 2; axis++)
        depths = widen_gaps(renderer, cells, sights, depths, axis);
    Draws *lists[] = {&renderer->solids, &renderer->glasses};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        size_t kept = 0;
        EACH (draw, *lists[i]) {
            if (!is_hidden(cells, depths, draw))
                lists[i]->items[kept++] = *draw;
        }
        lists[i]->count = kept;
    }
    free(depths);
}
