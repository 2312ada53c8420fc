#include "render/passes.h"

static const float NOTHING[4] = {0, 0, 0, 0};
static const float NO_GLASS[4] = {0, 0, 1e30F, 0}; // EMPTY_DEPTH in common.glsl

static bool check_driver(const Renderer *renderer, Report *report) {
    if (renderer->programs.failed)
        return rt_fail(report, "%s", renderer->programs.failure.message);
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return rt_fail(report, "OpenGL ran out of memory at %dx%d; try a smaller size",
                       renderer->picture_size.width, renderer->picture_size.height);
    return error == GL_NO_ERROR || rt_fail(report, "OpenGL failed with error 0x%x", error);
}

// Tiles grow with the picture, but more slowly.
Tiling renderer_tiling(ImageSize picture, ImageSize band) {
    double shorter = fmin(picture.width, picture.height),
           longer = fmax(picture.width, picture.height);
    int side = 8 * (int)ceil(fmax(sqrt(shorter / 180), longer / 2048));
    return (Tiling){side, (band.width + side - 1) / side, (band.height + side - 1) / side};
}

static void create_targets(Renderer *renderer) {
    ImageSize size = renderer->size;
    renderer->solid = layer_create(size, renderer->tiling, 0);
    const Target *pixels = &renderer->solid.pixels;
    renderer->surfaces = target_create(size, GL_RGBA32UI, 1);
    target_borrow(&renderer->surfaces, 1, pixels->colors[1]);
    target_add_depth(&renderer->surfaces, pixels->depth);
    renderer->shaded = target_create(size, 0, 0);
    target_borrow(&renderer->shaded, 0, pixels->colors[0]);
    target_add_depth(&renderer->shaded, pixels->depth);
    renderer->sum = target_create(size, GL_RGBA32F, 1);
    renderer->differences =
        target_create((ImageSize){renderer->tiling.columns, renderer->tiling.rows}, GL_R32F, 1);
}

static void free_targets(Renderer *renderer) {
    Target *targets[] = {&renderer->surfaces,    &renderer->shaded, &renderer->rough_occlusion,
                         &renderer->occlusion,   &renderer->sum,    &renderer->round,
                         &renderer->differences, &renderer->depths};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        target_free(targets[i]);
    layer_free(&renderer->solid);
    layer_free(&renderer->glass);
    region_free(&renderer->region);
}

static void free_picture(Renderer *renderer) {
    target_free(&renderer->whole);
    target_free(&renderer->picture);
    target_free(&renderer->matte);
    for (size_t i = 0; i < BLOOM_LEVELS; i++)
        target_free(&renderer->bloom[i]);
}

void renderer_reset(Renderer *renderer, ImageSize picture) {
    renderer->lut = NULL;
    if (image_size_equal(picture, renderer->picture_size))
        return;
    free_picture(renderer);
    renderer->picture_size = picture;
    renderer->size = (ImageSize){0};
}

static void fit_sweep(Renderer *renderer, ImageSize size) {
    if (image_size_equal(size, renderer->size))
        return;
    free_targets(renderer);
    renderer->size = size;
    renderer->tiling = renderer_tiling(renderer->picture_size, size);
    renderer->region = region_create(renderer->tiling, size);
    create_targets(renderer);
}

Renderer *renderer_create(const Scene *scene, ImageSize picture, Report *report) {
    Renderer *renderer = rt_alloc(1, sizeof *renderer);
    *renderer = (Renderer){scene, .stock = stock_create(scene, report),
                           .meshes = meshes_create(scene), .finishes = finishes_number(scene)};
    renderer_reset(renderer, picture);
    glGenBuffers(1, &renderer->instance_buffer);
    glDisable(GL_DITHER);
    glEnable(GL_PROGRAM_POINT_SIZE);
    if (check_driver(renderer, report))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    free_targets(renderer);
    free_picture(renderer);
    shadows_free(&renderer->shadows);
    for (int view = 0; view < MAX_SPLIT_VIEWS; view++)
        shadows_free(&renderer->others_shadows[view]);
    lamps_free(&renderer->lamps);
    stock_free(&renderer->stock);
    meshes_free(&renderer->meshes);
    programs_free(&renderer->programs);
    glDeleteTextures(2, (GLuint[]){renderer->lut_curves, renderer->lut_cube});
    glDeleteBuffers(2, (GLuint[]){renderer->instance_buffer, renderer->wisp_buffer});
    glDeleteVertexArrays(1, &renderer->wisp_array);
    void *arrays[] = {renderer->finishes,
                      renderer->solids.items,
                      renderer->glasses.items,
                      renderer->round_solids.items,
                      renderer->round_glasses.items,
                      renderer->wisps.items,
                      renderer->instances.items,
                      renderer};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}

// Outside the region the depth is as near as can be, so nothing is drawn there.
static void start_round(Renderer *renderer, Target *adding, const TileOrder *orders) {
    renderer->adding = adding;
    region_set(&renderer->region, orders);
    gather_round(renderer, orders);
    lamps_list(renderer, orders);
    if (renderer->round_glasses.count && !renderer->glass.pixels.framebuffer)
        renderer->glass =
            layer_create(renderer->size, renderer->tiling, renderer->solid.pixels.depth);
    if (renderer->round_glasses.count)
        layer_forget(&renderer->glass);
    target_use(adding, 1);
    glClearBufferfv(GL_COLOR, 0, NOTHING);
    if (!renderer->region.is_whole) {
        target_use(&renderer->shaded, 0);
        glClearBufferfv(GL_DEPTH, 0, &(float){1});
    }
}

void renderer_begin(Renderer *renderer, const FrameSetup *frame) {
    static const GLenum formats[] = {GL_RGBA8, GL_RGBA16, GL_RGBA32F};
    if (!renderer->picture.framebuffer || renderer->pixels != frame->output->pixel_encoding) {
        free_picture(renderer);
        renderer->pixels = frame->output->pixel_encoding;
        renderer->picture = target_create(renderer->picture_size, formats[renderer->pixels], 1);
    }
    fit_sweep(renderer, frame->sweep->size);
    renderer->others_shadows[renderer->frame.view] = renderer->shadows;
    renderer->shadows = renderer->others_shadows[frame->view];
    renderer->others_shadows[frame->view] = (Shadows){0};
    renderer->is_kept = false;
    renderer->frame = *frame;
    renderer->origin = frame->sweep->centre->lens.to_world.origin;
    renderer->added = 0;
    renderer->staged = frame->look->has_stage && renderer->scene->environment.uses_default_stage;
    if (renderer->staged && renderer->stage.cell_size == 0)
        renderer->stage = default_stage_fit(renderer->scene);
    meshes_begin(&renderer->meshes, frame->sweep, frame->detail);
    lighting_begin(renderer);
    start_round(renderer, &renderer->sum, NULL);
}

static void scissor_to(const Renderer *renderer, Rectangle tiles) {
    int side = renderer->tiling.side;
    glScissor(tiles.x * side, tiles.y * side, (tiles.right - tiles.x) * side,
              (tiles.top - tiles.y) * side);
    glEnable(GL_SCISSOR_TEST);
}

static void wipe_region(Renderer *renderer) {
    region_draw(&renderer->region, &renderer->programs,
                region_program(&renderer->region, &renderer->programs, "wipe.frag", 0));
}

// Leaves the depth test on, and the depth closed to writing.
static void draw_solid(Renderer *renderer, const SubFrame *sub_frame) {
    depth_convention(true);
    glEnable(GL_DEPTH_TEST);
    target_use(&renderer->surfaces, renderer->region.is_whole ? 2 : 0);
    if (renderer->region.is_whole) {
        glClearBufferfv(GL_DEPTH, 0, &(float){farthest_depth()});
    } else {
        glDepthFunc(GL_ALWAYS);
        wipe_region(renderer);
        target_use(&renderer->surfaces, 2);
    }
    glDepthFunc(GL_GEQUAL);
    if (renderer->staged)
        stage_draw(renderer, sub_frame);
    surfaces_draw_solid(renderer, sub_frame);
    glDepthMask(GL_FALSE);
    target_use(&renderer->solid.pixels, 2);
    sky_draw(renderer, sub_frame);
    if (!renderer->added && renderer->lighting & OPTION_OCCLUDED)
        lighting_occlude(renderer, sub_frame);
    target_use(&renderer->shaded, 1);
    glDepthFunc(GL_LESS);
    lighting_shade(renderer, sub_frame);
    glDepthFunc(GL_GEQUAL);
}

// Glass gets a layer of its own, because it can move differently from what is behind it.
static void start_glass_layer(Renderer *renderer) {
    target_use(&renderer->glass.pixels, 2);
    if (!renderer->added) {
        glClearBufferfv(GL_COLOR, 0, NOTHING);
        glClearBufferfv(GL_COLOR, 1, NO_GLASS);
    }
    scissor_to(renderer, renderer->glass_bounds);
    glDisable(GL_DEPTH_TEST);
    if (renderer->added)
        wipe_region(renderer);
    glEnable(GL_DEPTH_TEST);
}

// `weight` is as add.frag has it.
static void add_to(Renderer *renderer, const Target *sum, GLuint color, Vec3 weight) {
    Program *program = program_use(&renderer->programs, "square.vert", "add.frag", 0);
    target_use(sum, 1);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D, color, 0);
    uniform_3(program, "weight", weight);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    region_draw_wanted(&renderer->region, program);
    glDisable(GL_BLEND);
}

void renderer_add(Renderer *renderer, const SubFrame *sub_frame) {
    bool layered = sub_frame->smear && renderer->round_glasses.count;
    renderer->has_glass_layer = layered;
    shadows_update(renderer, sub_frame->instant);
    lamps_update(renderer, sub_frame->instant);
    if (!renderer->region.is_whole)
        scissor_to(renderer, renderer->region.bounds);
    draw_solid(renderer, sub_frame);
    if (layered)
        start_glass_layer(renderer);
    if (renderer->frame.plate != PLATE_DEPTH)
        surfaces_draw_glass(renderer, sub_frame);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    if (sub_frame->smear || !renderer->added)
        layer_summarise(renderer, &renderer->solid, renderer->region.bounds);
    if (layered)
        layer_summarise(renderer, &renderer->glass, renderer->glass_bounds);
    if (sub_frame->smear)
        smear_add(renderer, sub_frame);
    else
        add_to(renderer, renderer->adding, renderer->shaded.colors[0], (Vec3){sub_frame->weight});
    renderer->added++;
}

static void survey_layer(const Layer *layer, size_t count, TileSight *sights, bool is_solid) {
    float(*texels)[4] = rt_alloc(3 * count, sizeof *texels);
    static const int wanted[] = {2, 3, 0};
    for (size_t i = 0; i < 2U + is_solid; i++)
        target_read(&layer->tiles, wanted[i], GL_RGBA, texels[i * count]);
    for (size_t tile = 0; tile < count; tile++) {
        const float *low = texels[tile], *high = texels[count + tile];
        float *most[3] = {&sights[tile].drift[0], &sights[tile].drift[1], &sights[tile].defocus};
        if (is_solid)
            sights[tile] = (TileSight){.parallax = {high[0] - low[0], high[1] - low[1]},
                                       .farthest = texels[2 * count + tile][3]};
        for (int i = 0; i < 3 && low[0] <= high[0]; i++)
            *most[i] = fmaxf(*most[i], fminf(fmaxf(-low[i], high[i]), 1e5F));
    }
    free(texels);
}

void renderer_survey(Renderer *renderer, TileSight *sights) {
    survey_layer(&renderer->solid, tile_count(renderer->tiling), sights, true);
    if (renderer->has_glass_layer)
        survey_layer(&renderer->glass, tile_count(renderer->tiling), sights, false);
    hiding_cull(renderer, sights);
}

void renderer_open_round(Renderer *renderer, const TileOrder *orders) {
    if (!renderer->round.framebuffer)
        renderer->round = target_create(renderer->size, GL_RGBA32F, 1);
    start_round(renderer, &renderer->round, orders);
}

void renderer_close_round(Renderer *renderer, float *differences) {
    Rectangle bounds = renderer->region.bounds;
    Program *program = program_use(&renderer->programs, "screen.vert", "compare.frag", 0);
    target_use(&renderer->differences, 1);
    glViewport(bounds.x, bounds.y, bounds.right - bounds.x, bounds.top - bounds.y);
    uniform_texture(program, "earlier", 0, GL_TEXTURE_2D, renderer->sum.colors[0], 0);
    uniform_texture(program, "later", 1, GL_TEXTURE_2D, renderer->round.colors[0], 0);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_1(program, "tile_size", renderer->tiling.side);
    uniform_texture(program, "touched", 2, GL_TEXTURE_2D, renderer->region.mask, 0);
    uniform_1(program, "exposure", exp2(renderer->frame.look->exposure_stops));
    programs_draw(&renderer->programs, 3);
    add_to(renderer, &renderer->sum, renderer->round.colors[0], (Vec3){1, 1, 1});
    target_read(&renderer->differences, 0, GL_RED, differences);
}

bool renderer_develop(Renderer *renderer, int64_t frame, Report *report) {
    develop_draw(renderer, renderer->is_kept ? &renderer->whole : &renderer->sum, frame);
    return check_driver(renderer, report);
}
