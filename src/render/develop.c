// From summed light to the picture: bloom, the tone curve, the LUT and grain.
#include <retake/feel.h>
#include <string.h>

#include "render/passes.h"

enum { CURVES_WIDTH = 256 };

// The share of a highlight's light that each level of the pyramid spreads.
static const double BLOOM_SHARE = 0.045;

static double shorter_side(const Renderer *renderer) {
    return fmin(renderer->picture_size.width, renderer->picture_size.height);
}

// Pixels to a side of a texel of the pyramid's base, so that the glow is the same at any size.
static int bloom_step(const Renderer *renderer) {
    return (int)fmax(round(shorter_side(renderer) / 120), 1);
}

static void bloom_level(Renderer *renderer, const Target *from, const Target *to,
                        unsigned options) {
    Program *program = program_use(&renderer->programs, "screen.vert", "bloom.frag", options);
    target_use(to, 1);
    uniform_texture(program, "source", 0, GL_TEXTURE_2D, from->colors[0], 0);
    uniform_2(program, "size", from->size.width, from->size.height);
    uniform_2(program, "target_size", to->size.width, to->size.height);
    uniform_2(program, "gathering", bloom_step(renderer),
              exp2(renderer->frame.look->exposure_stops));
    programs_draw(&renderer->programs, 3);
}

static void make_bloom(Renderer *renderer, const Target *light) {
    Target *levels = renderer->bloom;
    for (int i = 0, step = bloom_step(renderer); i < BLOOM_LEVELS; i++, step *= 2) {
        if (!levels[i].framebuffer) {
            levels[i] = target_create((ImageSize){(light->size.width + step - 1) / step,
                                                  (light->size.height + step - 1) / step},
                                      GL_RGBA32F, 1);
            target_smooth(&levels[i]);
        }
        bloom_level(renderer, i ? &levels[i - 1] : light, &levels[i], i ? 0 : OPTION_GATHERING);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--)
        bloom_level(renderer, &levels[i], &levels[i - 1], 0);
    glDisable(GL_BLEND);
}

static void send_lut(Renderer *renderer, const Lut *lut) {
    glDeleteTextures(2, (GLuint[]){renderer->lut_curves, renderer->lut_cube});
    renderer->lut = lut;
    size_t rows = lut->curves.size / CURVES_WIDTH + 1;
    float *padded = rt_alloc(rows * CURVES_WIDTH, 3 * sizeof(float));
    memcpy(padded, lut->curves.colors, lut->curves.size * 3 * sizeof(float));
    renderer->lut_curves = texture_create(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, CURVES_WIDTH, (GLsizei)rows, 0, GL_RGB, GL_FLOAT,
                 padded);
    free(padded);
    GLsizei side = (GLsizei)lut->cube.size;
    renderer->lut_cube = texture_create(GL_TEXTURE_3D, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, side, side, side, 0, GL_RGB, GL_FLOAT,
                 lut->cube.colors);
}

static void bind_domain(Program *program, const char *name, const LutTable *table) {
    Vec3 length = vec_sub(table->domain_max, table->domain_min);
    uniform_columns(program, name, table->domain_min,
                    (Vec3){1 / length.x, 1 / length.y, 1 / length.z},
                    vec_scale(UNIT_SCALE, (double)table->size - 1));
}

static void bind_lut(Renderer *renderer, Program *program, const Lut *lut) {
    if (renderer->lut != lut)
        send_lut(renderer, lut);
    uniform_texture(program, "curves", 2, GL_TEXTURE_2D, renderer->lut_curves, 0);
    uniform_texture(program, "cube", 3, GL_TEXTURE_3D, renderer->lut_cube, 0);
    bind_domain(program, "curves_domain", &lut->curves);
    bind_domain(program, "cube_domain", &lut->cube);
}

static double grain_half(const LookSettings *look, int64_t frame, int half) {
    return floor((retake_random((uint32_t)look->grain_seed, (double)(2 * frame + half)) + 1) *
                 32767);
}

void develop_draw(Renderer *renderer, const Target *light, int64_t frame) {
    const LookSettings *look = renderer->frame.look;
    const Lut *lut = renderer->frame.dressing->lut;
    if (look->bloom > 0)
        make_bloom(renderer, light);
    Program *program = program_use(&renderer->programs, "screen.vert", "develop.frag",
                                   (look->bloom > 0 ? OPTION_BLOOM : 0) |
                                       (look->tone_curve == TONE_NEUTRAL ? OPTION_NEUTRAL : 0) |
                                       (look->tone_curve == TONE_FILMIC ? OPTION_FILMIC : 0) |
                                       (lut && lut->curves.size ? OPTION_CURVES : 0) |
                                       (lut && lut->cube.size ? OPTION_CUBE : 0) |
                                       (look->grain > 0 ? OPTION_GRAIN : 0));
    if (lut)
        bind_lut(renderer, program, lut);
    if (look->bloom > 0) {
        ImageSize base = renderer->bloom->size;
        double step = bloom_step(renderer);
        uniform_texture(program, "bloom", 1, GL_TEXTURE_2D, renderer->bloom->colors[0], 0);
        uniform_3(
            program, "bloom_lookup",
            (Vec3){1 / (step * base.width), 1 / (step * base.height), BLOOM_SHARE * look->bloom});
    }
    target_use(&renderer->picture, 1);
    uniform_texture(program, "color", 0, GL_TEXTURE_2D, light->colors[0], 0);
    uniform_2(program, "size", light->size.width, light->size.height);
    uniform_1(program, "exposure", exp2(look->exposure_stops));
    uniform_1(program, "vignette", look->vignette);
    uniform_1(program, "lut_strength", look->lut_strength);
    uniform_4(program, "grain",
              (Vec3){0.4 * look->grain, 1 / fmax(round(shorter_side(renderer) / 1080), 1),
                     grain_half(look, frame, 0)},
              grain_half(look, frame, 1));
    static const double steps[] = {255, 65535, 0};
    const Plate plate = renderer->frame.plate;
    uniform_texture(program, "matte", 4, GL_TEXTURE_2D, renderer->matte.colors[0], 0);
    uniform_4(program, "printing",
              (Vec3){steps[renderer->pixels], plate == PLATE_CUT_OUT, plate == PLATE_DEPTH},
              renderer->pixels == PIXELS_LINEAR_FLOAT ? 1
                                                      : 1 / renderer->frame.output->depth_range);
    uniform_1(program, "dither", look->has_dither);
    programs_draw(&renderer->programs, 3);
}
