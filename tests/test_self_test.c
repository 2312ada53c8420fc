// `retake devices --test`, and the renderer on drivers that are stricter or worse than Mesa. Those
// are made by replacing some of the functions that glad has loaded.
#include "support.h"

#include <glad/gl.h>

#include "film/bands.h"
#include "film/film_renderer.h"
#include "os/gl_context.h"
#include "self_test/known_frames.h"
#include "self_test/self_test.h"

static GlContext *open_software_context(void) {
    GlContext *context = gl_context_create("software", &test_report);
    CHECK(context);
    return context;
}

static int count_lines_starting(const char *text, const char *start) {
    int count = 0;
    for (const char *found = strstr(text, start); found; found = strstr(found + 1, start))
        count += found == text || found[-1] == '\n';
    return count;
}

TEST(every_check_passes_and_the_driver_is_named_and_no_file_is_left) {
    CHECK(run_shell("mkdir temporary") == 0);
    CHECK(run_retake(TEMPORARY_FOLDER_VARIABLE "=temporary devices --test --device software") == 0);
    assert_string_equal(read_text("stderr"), "");
    const char *text = read_text("stdout");
    CHECK(count_lines_starting(text, "ok ") == known_frame_count);
    CHECK_CONTAINS(text, "software: llvmpipe");
    CHECK_CONTAINS(text, "(Core Profile) Mesa");
    CHECK_CONTAINS(text, "clip_control yes");
    CHECK_CONTAINS(text, " ms a frame at 640x360");
    CHECK(count_files("temporary") == 0);
    check_refused("devices --test --device abacus", 1, "there is no device \"abacus\"");
    check_refused("devices --device 0", 2, "add --test");
}

// LP_PERF makes llvmpipe leave out parts of OpenGL.
TEST(a_driver_that_ignores_depth_exits_with_3_and_a_missing_extension_is_only_skipped) {
    CHECK(run_retake("LP_PERF=no_depth MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control "
                     "devices --test --device software") == 3);
    CHECK_CONTAINS(read_text("stdout"),
                   "FAILED   depth order, 1 mm apart at 10 m: at pixel 110,90, "
                   "expected 0 255 0 within 0, and found ");
    CHECK_CONTAINS(read_text("stdout"), "skipped  depth order, 1 m apart at 50 km");
    CHECK_CONTAINS(read_text("stderr"), "of the checks failed with llvmpipe");
}

// Returns how many checks failed, and leaves their lines in the file "checks".
static int run_checks(void) {
    FILE *stream = fopen("checks", "w");
    CHECK(stream);
    int failure_count = 0;
    CHECK(self_test_check_frames(stream, &failure_count, &test_report));
    CHECK(fclose(stream) == 0);
    return failure_count;
}

// ---- A driver with small faults

static PFNGLTEXIMAGE2DPROC real_tex_image;

static void tex_image_without_srgb(GLenum target, GLint level, GLint internal_format, GLsizei width,
                                   GLsizei height, GLint border, GLenum format, GLenum type,
                                   const void *pixels) {
    real_tex_image(target, level, internal_format == GL_SRGB8_ALPHA8 ? GL_RGBA8 : internal_format,
                   width, height, border, format, type, pixels);
}

static void ignore_blit(GLint left, GLint bottom, GLint right, GLint top, GLint to_left,
                        GLint to_bottom, GLint to_right, GLint to_top, GLbitfield mask,
                        GLenum filter) {
    (void)left, (void)bottom, (void)right, (void)top, (void)to_left, (void)to_bottom;
    (void)to_right, (void)to_top, (void)mask, (void)filter;
}

static void ignore_sampler_parameter(GLuint sampler, GLenum name, GLfloat value) {
    (void)sampler, (void)name, (void)value;
}

TEST(each_fault_fails_its_own_check_and_not_the_others) {
    GlContext *context = open_software_context();
    real_tex_image = glad_glTexImage2D;
    glad_glTexImage2D = tex_image_without_srgb;
    glad_glBlitFramebuffer = ignore_blit;
    glad_glSamplerParameterf = ignore_sampler_parameter;
    const int failure_count = run_checks();
    const char *text = read_text("checks");
    CHECK_CONTAINS(text,
                   "FAILED   textures and their mip levels: at pixel 161,91, expected 128 128 "
                   "128 within 1, and found 188 188 188\n");
    CHECK_CONTAINS(text, "FAILED   anisotropic filtering");
    CHECK_CONTAINS(text, "FAILED   sunlight and a shadow");
    CHECK(failure_count == 3);
    gl_context_destroy(context);
}

// ---- A strict driver

static PFNGLDRAWARRAYSPROC real_draw_arrays;
static PFNGLDRAWELEMENTSINSTANCEDPROC real_draw_elements;
static size_t checked_draw_count;

// Mesa's software drivers fill a new texture with zeroes, and a GPU leaves what was there. With
// every bit set, a float is NaN.
static void tex_image_with_garbage(GLenum target, GLint level, GLint internal_format, GLsizei width,
                                   GLsizei height, GLint border, GLenum format, GLenum type,
                                   const void *pixels) {
    const size_t size = pixels ? 0 : (size_t)width * (size_t)height * 4 * sizeof(float);
    void *garbage = memset(rt_alloc(size + 1, 1), UINT8_MAX, size);
    real_tex_image(target, level, internal_format, width, height, border, format, type,
                   pixels ? pixels : garbage);
    free(garbage);
}

static GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static bool is_attached(GLint texture) {
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                         GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3,
                                         GL_DEPTH_ATTACHMENT};
    for (size_t i = 0; texture && i < COUNT_OF(attachments); i++) {
        GLint attached = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachments[i],
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
        if (attached == texture)
            return true;
    }
    return false;
}

static void check_uniform_reads_no_attachment(GLuint program, GLuint index) {
    char name[128];
    GLint size;
    GLenum type;
    glGetActiveUniform(program, index, sizeof name, NULL, &size, &type, name);
    if (type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_SHADOW && type != GL_INT_SAMPLER_2D &&
        type != GL_UNSIGNED_INT_SAMPLER_2D)
        return;
    GLint unit = 0;
    glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (is_attached(get_integer(GL_TEXTURE_BINDING_2D)))
        fail_msg("%s is read while it is attached to the framebuffer", name);
}

static GLint get_program_integer(GLuint program, GLenum name) {
    GLint value = 0;
    glGetProgramiv(program, name, &value);
    return value;
}

// Validation fails where samplers of two types share a unit.
static void check_draw(void) {
    enum { MIN_BLOCKS_PER_STAGE = 12 }; // that OpenGL 3.3 promises
    const GLuint program = (GLuint)get_integer(GL_CURRENT_PROGRAM);
    glValidateProgram(program);
    CHECK(get_program_integer(program, GL_VALIDATE_STATUS));
    CHECK(get_program_integer(program, GL_ACTIVE_UNIFORM_BLOCKS) <= MIN_BLOCKS_PER_STAGE);
    const GLint active_unit = get_integer(GL_ACTIVE_TEXTURE);
    for (GLint i = 0; i < get_program_integer(program, GL_ACTIVE_UNIFORMS); i++)
        check_uniform_reads_no_attachment(program, (GLuint)i);
    glActiveTexture((GLenum)active_unit);
    checked_draw_count++;
}

static void checked_draw_arrays(GLenum mode, GLint first, GLsizei count) {
    check_draw();
    real_draw_arrays(mode, first, count);
}

static void checked_draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                  GLsizei instance_count) {
    check_draw();
    real_draw_elements(mode, count, type, indices, instance_count);
}

static void make_driver_strict(void) {
    real_tex_image = glad_glTexImage2D;
    real_draw_arrays = glad_glDrawArrays;
    real_draw_elements = glad_glDrawElementsInstanced;
    glad_glTexImage2D = tex_image_with_garbage;
    glad_glDrawArrays = checked_draw_arrays;
    glad_glDrawElementsInstanced = checked_draw_elements;
}

// Draws with a new renderer. The caller frees `picture`.
static bool draw_frame(const ShotFixture *fixture, int64_t frame, Image *picture) {
    const ImageSize size = fixture->prepared.timeline.output.size;
    *picture = image_allocate(size.width, size.height);
    FilmRenderer *film = film_renderer_create(&fixture->prepared, frame, &test_report);
    const bool is_drawn = film &&
                          film_renderer_draw_frame(film, frame, &(FrameRequest){0}, &test_report) &&
                          film_renderer_read_frame(film, picture->pixels, &test_report);
    film_renderer_destroy(film);
    return is_drawn;
}

#define RALLY SOURCE_ROOT "/replays/rally.take"

TEST(a_strict_driver_with_garbage_in_new_textures_draws_the_same) {
    ShotFixture fixture;
    fixture_open(&fixture, RALLY, "{'from':8,'output':{'size':'150x85'},'lens':{'f_stop':0.5}}");
    GlContext *context = open_software_context();
    Image lenient;
    CHECK(draw_frame(&fixture, 5, &lenient));
    make_driver_strict();
    Image strict;
    CHECK(draw_frame(&fixture, 5, &strict));
    CHECK(checked_draw_count > 100);
    assert_memory_equal(lenient.pixels, strict.pixels, 4 * image_pixel_count(&strict));
    CHECK(run_checks() == 0);
    image_free(&lenient);
    image_free(&strict);
    gl_context_destroy(context);
    fixture_free(&fixture);
}

// ---- A driver with little memory

static PFNGLGETERRORPROC real_get_error;
static double free_bytes;
static bool is_out_of_memory;

static double texel_bytes(GLint internal_format) {
    return internal_format == GL_RGBA32F || internal_format == GL_RGBA32UI ? 16 : 4;
}

// Only render targets count, and their memory is never given back.
static void tex_image_within_memory(GLenum target, GLint level, GLint internal_format,
                                    GLsizei width, GLsizei height, GLint border, GLenum format,
                                    GLenum type, const void *pixels) {
    if (!pixels)
        free_bytes -= texel_bytes(internal_format) * width * height;
    if (free_bytes < 0)
        is_out_of_memory = true;
    else
        real_tex_image(target, level, internal_format, width, height, border, format, type, pixels);
}

// The lack of memory comes last, after the errors that it has caused.
static GLenum get_error_within_memory(void) {
    const GLenum error = real_get_error();
    if (error != GL_NO_ERROR || !is_out_of_memory)
        return error;
    is_out_of_memory = false;
    return GL_OUT_OF_MEMORY;
}

TEST(the_estimated_memory_is_enough_and_any_lack_of_it_is_named) {
    ShotFixture fixture;
    fixture_open(&fixture, RALLY, "{'from':8,'output':{'size':'320x180'}}");
    GlContext *context = open_software_context();
    real_tex_image = glad_glTexImage2D;
    real_get_error = glad_glGetError;
    glad_glTexImage2D = tex_image_within_memory;
    glad_glGetError = get_error_within_memory;
    const double estimate = (double)bands_estimate_memory_bytes(&fixture.prepared.timeline.output,
                                                                gl_context_device(context));
    free_bytes = 1.05 * estimate;
    Image picture;
    CHECK(draw_frame(&fixture, 5, &picture));
    image_free(&picture);
    const double used_bytes = 1.05 * estimate - free_bytes;
    CHECK_NEAR(used_bytes / estimate, 1, 0.05);

    // From the first target, through the shadow maps and the rounds, to the finished picture.
    static const double fractions[] = {0, 0.06, 0.5, 0.92, 0.96, 0.9999};
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        free_bytes = fractions[i] * used_bytes;
        CHECK(!draw_frame(&fixture, 5, &picture));
        CHECK_CONTAINS(test_report.message, "ran out of memory at 320x180");
        CHECK_CONTAINS(test_report.message, "--set output.band_megapixels=");
        image_free(&picture);
    }
    gl_context_destroy(context);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(every_check_passes_and_the_driver_is_named_and_no_file_is_left),
          CASE(a_driver_that_ignores_depth_exits_with_3_and_a_missing_extension_is_only_skipped),
          CASE(each_fault_fails_its_own_check_and_not_the_others),
          CASE(a_strict_driver_with_garbage_in_new_textures_draws_the_same),
          CASE(the_estimated_memory_is_enough_and_any_lack_of_it_is_named))
