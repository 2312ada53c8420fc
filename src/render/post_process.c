// Runs the bloom, and then tone_map.frag.
#include "render/post_process.h"

#include <cglm/struct/vec3.h>
#include <retake/feel.h>

#include "base/color.h"
#include "render/float_math.h"

// These two are the strengths where their settings are 1. The bloom's is the fraction of a
// highlight's light that each level of the pyramid spreads.
static const double FULL_BLOOM_STRENGTH = 0.045;
static const double FULL_GRAIN_STRENGTH = 0.4;
// A grain is a pixel wide in a picture with this shorter side, and grows with a larger picture.
enum { GRAIN_REFERENCE_PIXELS = 1080 };

static const struct {
    GLenum texture_format;
    float max_code; // 0 for floats
} OUTPUT_FORMATS[] = {
    [PIXELS_SRGB8] = {GL_RGBA8, UINT8_MAX},
    [PIXELS_SRGB16] = {GL_RGBA16, UINT16_MAX},
    [PIXELS_LINEAR_FLOAT] = {GL_RGBA32F, 0},
};

void post_process_store_sky_matte(PostProcess *post, Gpu *gpu, const Framebuffer *light) {
    const FramebufferDesc desc = {
        .name = "the sky's matte",
        .size = light->desc.size,
        .color_format = GL_R32F,
        .color_count = 1,
    };
    framebuffer_ensure(&post->sky_matte, gpu, desc);
    framebuffer_bind(&post->sky_matte);
    shader_use(gpu->shaders, fullscreen_vert(), accumulate_frag());
    shader_bind_texture(gpu->shaders, "source", light->colors[0]);
    SET_UNIFORMS(gpu->shaders, &(AccumulateUniforms){.weight = 1, .is_source_a_sum = true});
    shader_draw_fullscreen(gpu->shaders);
}

static uint32_t random_16_bits(const LookSettings *look, int64_t index) {
    const double random = retake_random((uint32_t)look->grain_seed, (double)index); // -1 to 1
    return (uint32_t)floor((random + 1) * INT16_MAX);
}

static uint32_t frame_grain_seed(const RenderFrame *frame) {
    return random_16_bits(frame->look, 2 * frame->number) +
           (random_16_bits(frame->look, 2 * frame->number + 1) << 16);
}

// A black body's light at a wavelength, by Planck's law, up to a factor that the wavelength sets.
static double black_body(double kelvin, double nanometres) {
    const double second_radiation_constant = 1.4388e7; // in nanometre kelvins
    return 1 / expm1(second_radiation_constant / (nanometres * kelvin));
}

// The gains that make the light of a black body neutral, and keep the luminance of grey.
static vec3s white_balance_gains(const LookSettings *look) {
    const double neutral_kelvin = 6500, stops_per_tint = 0.5;
    // At these, Planck's law changes with temperature as sRGB's three channels do.
    const double primary_nanometres[3] = {643, 550, 439};
    if (look->white_balance_kelvin == 0 ||
        (look->white_balance_kelvin == neutral_kelvin && look->tint == 0))
        return to_vec3(UNIT_SCALE);
    double gains[3];
    for (int i = 0; i < 3; i++)
        gains[i] = black_body(neutral_kelvin, primary_nanometres[i]) /
                   black_body(look->white_balance_kelvin, primary_nanometres[i]);
    gains[1] *= exp2(-stops_per_tint * look->tint);
    return to_vec3(vec_scale(vec_load(gains), 1 / color_luminance(vec_load(gains))));
}

static bool has_grade(const LookSettings *look) {
    return look->contrast != 1 || look->saturation != 1 || vec_length(look->lift) > 0 ||
           vec_distance(look->gamma, UNIT_SCALE) > 0 || vec_distance(look->gain, UNIT_SCALE) > 0;
}

static void set_grade_uniforms(ShaderCache *shaders, const LookSettings *look) {
    const GradeUniforms uniforms = {
        .lift = to_vec3(look->lift),
        .contrast = (float)look->contrast,
        .gain = to_vec3(look->gain),
        .saturation = (float)look->saturation,
        .inverse_gamma = glms_vec3_div(to_vec3(UNIT_SCALE), to_vec3(look->gamma)),
    };
    SET_UNIFORMS(shaders, &uniforms);
}

static ToneMapUniforms make_uniforms(const PostProcess *post, const RenderFrame *frame) {
    const LookSettings *look = frame->look;
    const OutputSettings *output = frame->output;
    const double grain_size = fmax(round(picture_shorter_side(frame) / GRAIN_REFERENCE_PIXELS), 1);
    const bool is_float = output->pixel_encoding == PIXELS_LINEAR_FLOAT;
    return (ToneMapUniforms){
        .picture_size = size_to_vec2(output->picture_size),
        .pixel_to_bloom_uv = post->bloom.pixel_to_uv,
        .bloom_strength = (float)(FULL_BLOOM_STRENGTH * look->bloom),
        .exposure = (float)exp2(look->exposure_stops),
        .white_balance = white_balance_gains(look),
        .vignette = frame->is_cube_face ? 0 : (float)look->vignette,
        .grain_strength = (float)(FULL_GRAIN_STRENGTH * look->grain),
        .inverse_grain_size = (float)(1 / grain_size),
        .grain_seed = frame_grain_seed(frame),
        .max_code = OUTPUT_FORMATS[output->pixel_encoding].max_code,
        .dither_codes = look->has_dither ? 1 : 0,
        .has_sky_matte = frame->mode == RENDER_FOREGROUND,
        .is_depth = frame->mode == RENDER_DEPTH,
        .depth_scale = is_float ? 1 : (float)(1 / output->depth_range),
    };
}

void post_process_draw(PostProcess *post, Gpu *gpu, const RenderFrame *frame,
                       const Framebuffer *light, GLuint tone_table) {
    const LookSettings *look = frame->look;
    const Lut *lut = frame->decorations->lut;
    const ToneCurve curve = look->tone_curve == RETAKE_TONE_RECORDED && !tone_table
                                ? RETAKE_TONE_NEUTRAL
                                : look->tone_curve;
    const ToneMapFragOptions options = {
        .lut = lut_shader_options(lut),
        .has_bloom = look->bloom > 0,
        .has_neutral_curve = curve == RETAKE_TONE_NEUTRAL,
        .has_filmic_curve = curve == RETAKE_TONE_FILMIC,
        .has_tone_table = curve == RETAKE_TONE_RECORDED,
        .has_grade = has_grade(look),
        .has_grain = look->grain > 0,
    };
    if (options.has_bloom)
        bloom_draw(&post->bloom, gpu, frame, light);

    const FramebufferDesc desc = {
        .name = "the picture",
        .size = frame->output->picture_size,
        .color_format = OUTPUT_FORMATS[frame->output->pixel_encoding].texture_format,
        .color_count = 1,
    };
    const ToneMapUniforms uniforms = make_uniforms(post, frame);
    ShaderCache *shaders = gpu->shaders;
    framebuffer_ensure(&post->picture, gpu, desc);
    framebuffer_bind(&post->picture);
    shader_use(shaders, fullscreen_vert(), tone_map_frag(options));
    shader_bind_texture(shaders, "source", light->colors[0]);
    shader_bind_texture(shaders, "sky_matte", post->sky_matte.colors[0]);
    shader_bind_texture(shaders, "bloom", post->bloom.levels[0].colors[0]);
    shader_bind_texture(shaders, "tone_table", tone_table);
    if (options.has_grade)
        set_grade_uniforms(shaders, look);
    if (lut)
        lut_textures_bind(&post->lut, gpu, lut, look->lut_strength);
    SET_UNIFORMS(shaders, &uniforms);
    shader_draw_fullscreen(shaders);
}

void post_process_free(PostProcess *post) {
    bloom_free(&post->bloom);
    lut_textures_free(&post->lut);
    framebuffer_free(&post->sky_matte);
    framebuffer_free(&post->picture);
}
