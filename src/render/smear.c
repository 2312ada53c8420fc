// Reconstructs the motion within a sub-frame's slice of the shutter, and adds it to the sum.
#include "render/passes.h"

enum { SMALLEST_TILE = 8, LARGEST_TILE = 64, MOST_NEIGHBOURS = 4, FEWEST_TAPS = 3, MOST_TAPS = 48 };

static Size tiles_in(Size size, int tile) {
    return (Size){(size.width + tile - 1) / tile, (size.height + tile - 1) / tile};
}

Layer layer_create(Size size, GLuint shared_depth) {
    Size tiles = tiles_in(size, SMALLEST_TILE);
    Layer layer = {target_create(size, GL_RGBA32F, 2), target_create(tiles, GL_RGBA32F, 2),
                   target_create(tiles, GL_RGBA32F, 2)};
    target_add_depth(&layer.pixels, shared_depth);
    return layer;
}

void layer_free(Layer *layer) {
    target_free(&layer->pixels);
    target_free(&layer->tiles);
    target_free(&layer->neighbours);
}

static void summarise(Renderer *renderer, const Layer *layer, int tile, double neighbours) {
    Size size = renderer->size, tiles = tiles_in(size, tile);
    Program *program = program_use(&renderer->programs, "screen.vert", "tiles.frag", 0);
    target_use(&layer->tiles, 2);
    glViewport(0, 0, tiles.width, tiles.height);
    uniform_texture(program, "source", 0, GL_TEXTURE_2D, layer->pixels.colors[1], 0);
    uniform_2(program, "source_size", size.width, size.height);
    uniform_1(program, "span", tile);
    programs_draw(&renderer->programs, 3);

    program = program_use(&renderer->programs, "screen.vert", "tiles.frag", OPTION_NEIGHBOURS);
    target_use(&layer->neighbours, 2);
    glViewport(0, 0, tiles.width, tiles.height);
    uniform_texture(program, "source", 0, GL_TEXTURE_2D, layer->tiles.colors[0], 0);
    uniform_texture(program, "source_bounds", 1, GL_TEXTURE_2D, layer->tiles.colors[1], 0);
    uniform_2(program, "source_size", tiles.width, tiles.height);
    uniform_1(program, "span", neighbours);
    programs_draw(&renderer->programs, 3);
}

static void bind_layers(Program *program, const Layer *solid, const Layer *glass) {
    const struct {
        const char *name;
        GLuint texture;
    } inputs[] = {
        {"color", solid->pixels.colors[0]},
        {"motion", solid->pixels.colors[1]},
        {"candidates", solid->neighbours.colors[0]},
        {"bounds", solid->neighbours.colors[1]},
        {"glass_color", glass->pixels.colors[0]},
        {"glass_motion", glass->pixels.colors[1]},
        {"glass_candidates", glass->neighbours.colors[0]},
        {"glass_bounds", glass->neighbours.colors[1]},
    };
    for (int unit = 0; unit < (int)COUNT_OF(inputs); unit++)
        uniform_texture(program, inputs[unit].name, unit, GL_TEXTURE_2D, inputs[unit].texture, 0);
}

static void draw_tiles(Renderer *renderer, const SubFrame *sub_frame, int tile, unsigned options) {
    const Smear *smear = sub_frame->smear;
    Size tiles = tiles_in(renderer->size, tile);
    Program *program = program_use(&renderer->programs, "smear.vert", "smear.frag", options);
    bind_layers(program, &renderer->solid, &renderer->glass);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_2(program, "jitter", clamp(sub_frame->jitter[0], -0.49, 0.49),
              clamp(sub_frame->jitter[1], -0.49, 0.49));
    uniform_1(program, "tile_size", tile);
    uniform_2(program, "extent", smear->back, smear->forward);
    uniform_4(program, "shutter", (Vec3){smear->place, smear->slice, smear->triangle},
              smear->gaussian);
    uniform_2(program, "taps", FEWEST_TAPS, MOST_TAPS);
    uniform_1(program, "weight", sub_frame->weight);
    programs_draw(&renderer->programs, 6 * tiles.width * tiles.height);
}

void smear_add(Renderer *renderer, const SubFrame *sub_frame, bool has_glass) {
    const Smear *smear = sub_frame->smear;
    double reach = smear->longest * fmax(smear->back, smear->forward);
    int tile = (int)clamp(ceil(reach / 2), SMALLEST_TILE, LARGEST_TILE);
    double neighbours = clamp(ceil(reach / tile), 1, MOST_NEIGHBOURS);
    summarise(renderer, &renderer->solid, tile, neighbours);
    if (has_glass)
        summarise(renderer, &renderer->glass, tile, neighbours);
    target_use(&renderer->sum, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    unsigned glass = has_glass ? OPTION_GLASS : 0;
    draw_tiles(renderer, sub_frame, tile, glass | OPTION_STILL);
    draw_tiles(renderer, sub_frame, tile, glass);
    draw_tiles(renderer, sub_frame, tile, glass | OPTION_TRACED);
    if (has_glass)
        draw_tiles(renderer, sub_frame, tile, OPTION_TRACED_GLASS);
    glDisable(GL_BLEND);
}
