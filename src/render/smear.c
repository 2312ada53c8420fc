// Reconstructs what a sub-frame shows over its slice of the shutter and its patch of the lens.
#include "render/passes.h"

enum { MOST_NEIGHBOURS = 3, LONE_NEIGHBOURS = 8, FEWEST_TAPS = 3, MOST_TAPS = 48 };

Layer layer_create(ImageSize size, Tiling tiling, GLuint shared_depth) {
    ImageSize tiles = {tiling.columns, tiling.rows};
    Layer layer = {target_create(size, GL_RGBA32F, 2), target_create(tiles, GL_RGBA32F, 4),
                   target_create(tiles, GL_RGBA32F, 4)};
    target_add_depth(&layer.pixels, shared_depth);
    return layer;
}

void layer_free(Layer *layer) {
    target_free(&layer->pixels);
    target_free(&layer->tiles);
    target_free(&layer->neighbours);
}

static Program *begin_tiles(Renderer *renderer, const Target *target, Rectangle bounds,
                            unsigned options) {
    Program *program = program_use(&renderer->programs, "screen.vert", "tiles.frag", options);
    target_use(target, 4);
    glViewport(bounds.x, bounds.y, bounds.right - bounds.x, bounds.top - bounds.y);
    uniform_1(program, "tile_size", renderer->tiling.side);
    uniform_texture(program, "touched", 4, GL_TEXTURE_2D, renderer->region.mask, 0);
    return program;
}

void layer_summarise(Renderer *renderer, const Layer *layer, Rectangle bounds) {
    Program *program = begin_tiles(renderer, &layer->tiles, bounds, 0);
    uniform_texture(program, "source", 0, GL_TEXTURE_2D, layer->pixels.colors[1], 0);
    uniform_2(program, "source_size", renderer->size.width, renderer->size.height);
    uniform_2(program, "stride", renderer->tiling.side > 8 ? 4 : 2,
              renderer->tiling.side > 8 ? 2 : 1);
    programs_draw(&renderer->programs, 3);
}

static Vec3 spread_of(const Smear *smear) {
    return (Vec3){smear->slice / 2, smear->slice / 2, smear->patch};
}

static void gather_neighbours(Renderer *renderer, const Layer *layer, Rectangle bounds,
                              const Smear *smear) {
    static const char *const names[] = {"source", "source_other", "source_low", "source_high"};
    Tiling tiling = renderer->tiling;
    int span = (int)clamp(ceil(smear->reach / tiling.side), 1,
                          smear->is_alone ? LONE_NEIGHBOURS : MOST_NEIGHBOURS);
    bounds = rectangle_within(
        (Rectangle){bounds.x - span, bounds.y - span, bounds.right + span, bounds.top + span},
        renderer->region.bounds);
    Program *program = begin_tiles(renderer, &layer->neighbours, bounds, OPTION_NEIGHBOURS);
    for (int i = 0; i < 4; i++)
        uniform_texture(program, names[i], i, GL_TEXTURE_2D, layer->tiles.colors[i], 0);
    Vec3 spread = spread_of(smear);
    spread.x = spread.y = spread.x * fmax(smear->back, smear->forward);
    uniform_3(program, "spread", spread);
    uniform_2(program, "source_size", tiling.columns, tiling.rows);
    uniform_1(program, "span", span);
    programs_draw(&renderer->programs, 3);
}

static void bind_layer(Program *program, const Layer *layer, bool is_glass) {
    static const char *const names[2][6] = {
        {"color", "motion", "longest", "other", "low", "high"},
        {"glass_color", "glass_motion", "glass_longest", "glass_other", "glass_low", "glass_high"}};
    for (int i = 0; i < 6; i++)
        uniform_texture(program, names[is_glass][i], 6 * is_glass + i, GL_TEXTURE_2D,
                        i < 2 ? layer->pixels.colors[i] : layer->neighbours.colors[i - 2], 0);
}

static void draw_tiles(Renderer *renderer, const SubFrame *sub_frame, unsigned options) {
    const Smear *smear = sub_frame->smear;
    if (!(options & OPTION_STILL))
        options |= (sub_frame->instant->lens.optics.aperture_radius > 0 ? OPTION_DEFOCUSED : 0) |
                   (smear->triangle + smear->gaussian > 0 ? OPTION_SHAPED : 0);
    Program *program = program_use(&renderer->programs, "smear.vert", "smear.frag", options);
    bind_layer(program, &renderer->solid, false);
    bind_layer(program, &renderer->glass, true);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_2(program, "jitter", clamp(sub_frame->jitter[0], -0.49, 0.49),
              clamp(sub_frame->jitter[1], -0.49, 0.49));
    uniform_3(program, "spread", spread_of(smear));
    uniform_2(program, "extent", smear->back, smear->forward);
    uniform_4(program, "shutter", (Vec3){smear->place, smear->slice, smear->triangle},
              smear->gaussian);
    // A tap that need not be traced costs far less.
    uniform_2(program, "taps", FEWEST_TAPS,
              fmin(smear->taps * (options & OPTION_TRACED ? 1 : 2), MOST_TAPS));
    lighting_bind_hue(renderer, program);
    uniform_1(program, "is_layered", renderer->has_glass_layer);
    uniform_1(program, "weight", sub_frame->weight);
    region_draw_wanted(&renderer->region, program);
}

void layer_forget(const Layer *layer) {
    static const float values[4][4] = {{0}, {0}, {1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}};
    for (int i = 0; i < 8; i++) {
        target_use(i < 4 ? &layer->tiles : &layer->neighbours, 4);
        glClearBufferfv(GL_COLOR, i % 4, values[i % 4]);
    }
}

void smear_add(Renderer *renderer, const SubFrame *sub_frame) {
    gather_neighbours(renderer, &renderer->solid, renderer->region.bounds, sub_frame->smear);
    if (renderer->has_glass_layer)
        gather_neighbours(renderer, &renderer->glass, renderer->glass_bounds, sub_frame->smear);
    target_use(renderer->adding, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_tiles(renderer, sub_frame, OPTION_STILL);
    for (int glass = 0; glass <= renderer->has_glass_layer; glass++) {
        draw_tiles(renderer, sub_frame, glass ? OPTION_GLASS : 0);
        draw_tiles(renderer, sub_frame, (glass ? OPTION_GLASS : 0) | OPTION_TRACED);
    }
    glDisable(GL_BLEND);
}
