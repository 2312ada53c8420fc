#include "render/passes.h"

static const float NOTHING[4] = {0, 0, 0, 0};
static const float NO_GLASS[4] = {0, 0, 1e30F, -1}; // EMPTY_DEPTH in common.glsl

static bool check_driver(const Renderer *renderer, Report *report) {
    if (renderer->programs.failed)
        return rt_fail(report, "%s", renderer->programs.failure.message);
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return rt_fail(report, "OpenGL ran out of memory at %dx%d; try a smaller size",
                       renderer->size.width, renderer->size.height);
    return error == GL_NO_ERROR || rt_fail(report, "OpenGL failed with error 0x%x", error);
}

Renderer *renderer_create(const Scene *scene, Size size, Report *report) {
    Renderer *renderer = rt_alloc(1, sizeof *renderer);
    *renderer =
        (Renderer){.scene = scene,
                   .size = size,
                   .stock = stock_create(scene, report),
                   .meshes = meshes_create(scene),
                   .solid = layer_create(size, 0),
                   .survey = target_create((Size){SURVEY_COLUMNS, SURVEY_ROWS}, GL_RGBA32F, 2),
                   .sum = target_create(size, GL_RGBA32F, 1),
                   .picture = target_create(size, GL_RGBA8, 1)};
    target_add_depth(&renderer->survey, 0);
    glDisable(GL_DITHER);
    if (check_driver(renderer, report))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    Target *targets[] = {&renderer->survey, &renderer->sum, &renderer->picture,
                         &renderer->shadows.map, &renderer->shadows.saved};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        target_free(targets[i]);
    layer_free(&renderer->solid);
    layer_free(&renderer->glass);
    stock_free(&renderer->stock);
    meshes_free(&renderer->meshes);
    programs_free(&renderer->programs);
    free(renderer->solids.items);
    free(renderer->glasses.items);
    free(renderer);
}

void renderer_begin(Renderer *renderer, const FrameSetup *frame) {
    renderer->frame = *frame;
    Quat facing_away = rt_quat_look(vec_scale(renderer->scene->environment.to_sun, -1));
    Affine sun_to_world = rt_affine(frame->centre->lens.to_world.origin, facing_away, UNIT_SCALE);
    renderer->to_sun = rt_affine_inverse(&sun_to_world);
    meshes_bend(&renderer->meshes, frame->centre, NULL);
    shadows_begin(renderer);
    target_use(&renderer->sum, 1);
    glClearBufferfv(GL_COLOR, 0, NOTHING);
}

void renderer_survey(Renderer *renderer, Sighting sightings[SURVEY_SIZE]) {
    SubFrame centre = {renderer->frame.centre};
    surfaces_gather(renderer, &centre);
    target_use(&renderer->survey, 2);
    surfaces_draw_solid(renderer, &centre, renderer->survey.size);
    float motion[SURVEY_SIZE][4];
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glReadPixels(0, 0, SURVEY_COLUMNS, SURVEY_ROWS, GL_RGBA, GL_FLOAT, motion);
    for (int i = 0; i < SURVEY_SIZE; i++) {
        int row = i / SURVEY_COLUMNS, column = i % SURVEY_COLUMNS;
        int body = (int)clamp(motion[i][3], -1, (double)renderer->scene->bodies.count - 1);
        sightings[i] = (Sighting){body,
                                  {(2 * column + 1.0) / SURVEY_COLUMNS - 1,
                                   (2 * row + 1.0) / SURVEY_ROWS - 1, fminf(motion[i][2], 1e7F)}};
    }
}

static void add_as_it_is(Renderer *renderer, double weight) {
    Program *program = program_use(&renderer->programs, "screen.vert", "add.frag", 0);
    target_use(&renderer->sum, 1);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D, renderer->solid.pixels.colors[0], 0);
    uniform_1(program, "weight", weight);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    programs_draw(&renderer->programs, 3);
    glDisable(GL_BLEND);
}

// Glass gets a layer of its own, because it can move differently from what is behind it.
static void start_glass_layer(Renderer *renderer) {
    if (!renderer->glass.pixels.framebuffer)
        renderer->glass = layer_create(renderer->size, renderer->solid.pixels.depth);
    target_use(&renderer->glass.pixels, 2);
    glClearBufferfv(GL_COLOR, 0, NOTHING);
    glClearBufferfv(GL_COLOR, 1, NO_GLASS);
}

void renderer_add(Renderer *renderer, const SubFrame *sub_frame) {
    meshes_bend(&renderer->meshes, sub_frame->instant, sub_frame->smear);
    shadows_update(renderer, sub_frame->instant);
    surfaces_gather(renderer, sub_frame);
    bool has_glass = renderer->glasses.count > 0;
    target_use(&renderer->solid.pixels, sub_frame->smear ? 2 : 1);
    surfaces_draw_solid(renderer, sub_frame, renderer->size);
    if (has_glass && sub_frame->smear)
        start_glass_layer(renderer);
    surfaces_draw_glass(renderer, sub_frame, renderer->size);
    if (sub_frame->smear)
        smear_add(renderer, sub_frame, has_glass);
    else
        add_as_it_is(renderer, sub_frame->weight);
}

bool renderer_develop(Renderer *renderer, uint8_t *pixels, Report *report) {
    const LookSettings *look = renderer->frame.look;
    Program *program = program_use(&renderer->programs, "screen.vert", "develop.frag", 0);
    target_use(&renderer->picture, 1);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D, renderer->sum.colors[0], 0);
    uniform_2(program, "size", renderer->size.width, renderer->size.height);
    uniform_1(program, "exposure", exp2(look->exposure));
    uniform_1(program, "toned", look->tone_curve == TONE_NEUTRAL);
    uniform_1(program, "dither", look->dither);
    programs_draw(&renderer->programs, 3);
    glReadPixels(0, 0, renderer->size.width, renderer->size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    return check_driver(renderer, report);
}
