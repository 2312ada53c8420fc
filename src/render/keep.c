// Puts the bands and views of a picture together.
#include "render/passes.h"

static void bind_division(const Renderer *renderer, Program *program,
                          const ScreenPartition *division, int view) {
    const double unit = renderer->picture_size.height / 2.0;
    Matrix cells = {0}, borders = {0};
    for (int i = 0; i < division->cell_count; i++) {
        const PartitionCell *cell = &division->cells[i];
        vec_store((Vec3){renderer->picture_size.width / 2.0 + unit * cell->site.x,
                         unit * (1 + cell->site.y), unit * unit * cell->distance_bias},
                  cells.rows[i]);
        cells.rows[i][3] = cell->view_index == view;
        for (int j = 0; j < division->cell_count; j++)
            borders.rows[i][j] = division->border_strengths[i][j];
    }
    uniform_matrix(program, "cells", &cells);
    uniform_matrix(program, "borders", &borders);
    uniform_1(program, "count", division->cell_count);
    uniform_4(program, "border",
              vec_scale(division->border_color, renderer->frame.plate < PLATE_MATTE
                                                    ? exp2(-renderer->frame.look->exposure_stops)
                                                    : 0),
              unit * division->border_width / 2);
}

void renderer_keep(Renderer *renderer, const Portion *portion) {
    const Rectangle kept = portion->kept;
    if (!renderer->whole.framebuffer)
        renderer->whole =
            target_create(renderer->picture_size, renderer->pixels ? GL_RGBA32F : GL_RGBA16F, 1);
    Program *program = program_use(&renderer->programs, "screen.vert", "keep.frag", 0);
    target_use(&renderer->whole, 1);
    if (portion->is_first)
        glClearBufferfv(GL_COLOR, 0, (float[4]){0});
    renderer->is_kept = true;
    glViewport(kept.x, kept.y, kept.right - kept.x, kept.top - kept.y);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D, renderer->sum.colors[0], 0);
    uniform_2(program, "corner", portion->x, portion->y);
    bind_division(renderer, program, portion->division, portion->view);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    programs_draw(&renderer->programs, 3);
    glDisable(GL_BLEND);
}

void renderer_keep_matte(Renderer *renderer) {
    if (!renderer->matte.framebuffer)
        renderer->matte = target_create(renderer->picture_size, GL_R32F, 1);
    Program *program = program_use(&renderer->programs, "screen.vert", "add.frag", 0);
    target_use(&renderer->matte, 1);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D,
                    (renderer->is_kept ? &renderer->whole : &renderer->sum)->colors[0], 0);
    uniform_3(program, "weight", (Vec3){1, 0, 1});
    programs_draw(&renderer->programs, 3);
}
