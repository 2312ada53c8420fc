// Choosing an OpenGL device, and what happens when its driver refuses something.
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "drawing.h"
#include "os/gl_context.h"
#include "render/framebuffer.h"
#include "render/texture_cache.h"

static const ImageSize SMALL_SIZE = {64, 32};

// A context, and the renderer's view of its driver.
typedef struct {
    GlContext *context;
    Gpu gpu;
} DriverFixture;

static void driver_open(DriverFixture *driver) {
    driver->context = gl_context_create(NULL, &test_report);
    CHECK(driver->context);
    gpu_init(&driver->gpu);
}

static void driver_close(DriverFixture *driver) {
    gpu_free(&driver->gpu);
    gl_context_destroy(driver->context);
}

static FramebufferDesc test_target(ImageSize size, GLenum format) {
    return (FramebufferDesc){
        .name = "the test's target", .size = size, .color_format = format, .color_count = 1};
}

TEST(a_device_is_chosen_by_number_or_name) {
    start_card_scene();
    CHECK(run_retake("devices") == 0);
    CHECK_CONTAINS(read_text("stdout"), "  software    llvmpipe");
    CHECK(run_retake("LIBGL_ALWAYS_SOFTWARE=1 DRI_PRIME=1 devices") == 0);
    CHECK_CONTAINS(read_text("stdout"), " bits)  (default)\n");
    CHECK(run_retake("DRI_PRIME=ffff:ffff devices") == 0);
    CHECK_CONTAINS(read_text("stderr"), "warning: DRI_PRIME=ffff:ffff names no GPU");
    export_test_frame("a.jsonl", 0, FAST_BLUR "--device SOFTWARE");
    CHECK_CONTAINS(read_text("stderr"), "with llvmpipe");
    export_test_frame("a.jsonl", 0, FAST_BLUR "--device 0");
    check_refused("export a.jsonl --device abacus -o a.mp4", 1,
                  "there is no device \"abacus\" to draw with; `retake devices` lists them");
}

TEST(anisotropy_is_the_default_only_on_a_gpu_that_has_it) {
    Gpu gpu = {.limits.anisotropy = 16};
    CHECK(texture_filter_choose(&gpu, ANISOTROPY_AUTO, true) ==
          TEXTURE_FILTER_ANISOTROPIC_SUPERSAMPLED);
    CHECK(texture_filter_choose(&gpu, ANISOTROPY_OFF, true) == TEXTURE_FILTER_SUPERSAMPLED);
    gpu.is_software = true;
    CHECK(texture_filter_choose(&gpu, ANISOTROPY_AUTO, false) == TEXTURE_FILTER_SINGLE_SAMPLE);
    gpu.limits.anisotropy = 1;
    CHECK(texture_filter_choose(&gpu, ANISOTROPY_ON, false) == TEXTURE_FILTER_SINGLE_SAMPLE);
}

// The stripes run away from the camera, on a floor 1 m under it, and are 0.4 m wide. A row that is
// n pixels under the horizon shows the floor 100 / n metres away, where a stripe is 0.4 n pixels.
static double stripes_error(const char *options) {
    enum { HORIZON_ROW = 90, CENTRE_COLUMN = 160 };
    const Image *picture = export_test_frame("a.jsonl", 0, options);
    double max_error = 0;
    for (int y = 99; y < 103; y++) {
        const double stripe_pixels = 0.4 * (y + 0.5 - HORIZON_ROW);
        for (int stripe = -2; stripe < 2; stripe++) {
            const int x = (int)(CENTRE_COLUMN + (stripe + 0.5) * stripe_pixels);
            const double expected = stripe % 2 == 0 ? 1 : 0;
            max_error = fmax(max_error, fabs(linear_green_at(picture, x, y) - expected));
        }
    }
    return max_error;
}

TEST(anisotropy_keeps_the_stripes_of_a_receding_floor) {
    enum { SIDE = 128, STRIPE_TEXELS = 8 };
    Image stripes = image_allocate(SIDE, SIDE);
    image_fill_black(&stripes);
    for (size_t texel = 0; texel < image_pixel_count(&stripes); texel++)
        stripes.pixels[4 * texel + 1] = texel / STRIPE_TEXELS % 2 == 0 ? UINT8_MAX : 0;
    write_test_png("a.png", SIDE, SIDE, (const char *)stripes.pixels);
    image_free(&stripes);
    start_card_scene();
    append_text("a.jsonl", "{'entity':'floor','shape':'plane','size':[6.4,0,6.4],'unlit':true,"
                           "'color':'#ffffff','image':'a.png'}\n"
                           "{'t':0,'entity':'floor','pos':[0,-1,0]}\n");
    CHECK_NEAR(stripes_error("--device software --set look.anisotropy=on --blur fast"), 0, 0.1);
    CHECK_NEAR(stripes_error("--device software --set look.anisotropy=on --blur max"), 0, 0.1);
    CHECK_NEAR(stripes_error("--device software --blur fast"), 0.5, 0.05);
}

TEST(a_framebuffer_over_the_drivers_limit_is_named_and_a_smaller_one_then_works) {
    DriverFixture driver;
    driver_open(&driver);
    const int limit = driver.gpu.limits.framebuffer_size;
    Framebuffer target = {0};
    CHECK(!framebuffer_ensure(&target, &driver.gpu,
                              test_target((ImageSize){limit + 1, 8}, GL_RGBA8)));
    CHECK(!gpu_check(&driver.gpu, SMALL_SIZE, &test_report));
    char *expected = rt_format("the test's target is %dx8, but this OpenGL driver allows at most "
                               "%dx%d",
                               limit + 1, limit, limit);
    assert_string_equal(test_report.message, expected);
    free(expected);
    CHECK(framebuffer_ensure(&target, &driver.gpu, test_target(SMALL_SIZE, GL_RGBA8)));
    CHECK(gpu_check(&driver.gpu, SMALL_SIZE, &test_report));
    framebuffer_free(&target);
    driver_close(&driver);
}

// OpenGL 3.3 can read a compressed texture, but never draw into one.
TEST(an_incomplete_framebuffer_is_named_and_leaves_nothing) {
    DriverFixture driver;
    driver_open(&driver);
    Framebuffer target = {0};
    CHECK(!framebuffer_ensure(&target, &driver.gpu,
                              test_target(SMALL_SIZE, GL_COMPRESSED_RED_RGTC1)));
    CHECK(target.handle == 0);
    CHECK(!gpu_check(&driver.gpu, SMALL_SIZE, &test_report));
    CHECK_CONTAINS(test_report.message, "cannot draw into the test's target, at 64x32");
    driver_close(&driver);
}

TEST(a_shader_that_the_driver_rejects_is_named) {
    static const ShaderSource broken = {.name = "broken.frag", .text = "void main() { nothing; }"};
    DriverFixture driver;
    driver_open(&driver);
    shader_use(driver.gpu.shaders, fullscreen_vert(), (ShaderVariant){.source = &broken});
    CHECK(!gpu_check(&driver.gpu, SMALL_SIZE, &test_report));
    CHECK_CONTAINS(test_report.message, "the driver rejects broken.frag");
    driver_close(&driver);
}

TEST(a_mistyped_sampler_name_fails_an_assertion) {
    DriverFixture driver;
    driver_open(&driver);
    shader_use(driver.gpu.shaders, fullscreen_vert(), accumulate_frag());
    shader_bind_texture(driver.gpu.shaders, "source", 0);
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        shader_bind_texture(driver.gpu.shaders, "sauce", 0);
        _exit(0);
    }
    CHECK(program_wait(child) == -SIGABRT);
    driver_close(&driver);
}

static void check_generator_refuses(const char *glsl, const char *cause) {
    write_text("a.frag", "%s", glsl);
    CHECK(run_shell("python3 $SOURCE/tools/shader_bindings.py a.frag >stdout 2>stderr") != 0);
    CHECK_CONTAINS(read_text("stderr"), cause);
}

TEST(the_binding_generator_refuses_what_c_could_not_set) {
    check_generator_refuses("uniform float exposure;\n", "`float exposure` must be one name");
    check_generator_refuses("layout(std140) uniform A {\n float b[2];\n} a;\n",
                            "`float b[2]` must be one name");
    check_generator_refuses("// Option HAS_FOG: fog.\n#ifdef HAS_FGO\n#endif\n",
                            "HAS_FGO is not an option of a.frag");
}

RUN_TESTS(CASE(a_device_is_chosen_by_number_or_name),
          CASE(anisotropy_is_the_default_only_on_a_gpu_that_has_it),
          CASE(anisotropy_keeps_the_stripes_of_a_receding_floor),
          CASE(a_framebuffer_over_the_drivers_limit_is_named_and_a_smaller_one_then_works),
          CASE(an_incomplete_framebuffer_is_named_and_leaves_nothing),
          CASE(a_shader_that_the_driver_rejects_is_named),
          CASE(a_mistyped_sampler_name_fails_an_assertion),
          CASE(the_binding_generator_refuses_what_c_could_not_set))
