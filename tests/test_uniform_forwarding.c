// On llvmpipe, fragment shaders get their uniforms through the vertex shader. Mesa is told to give
// another name here, so that the shaders also run as written, which is how a GPU gets them.
#include "support.h"

// Under another name, it is no longer known as software.
static long software_device_number(void) {
    CHECK(run_retake("devices") == 0);
    CHECK(run_shell("grep ' software ' stdout >software") == 0);
    return strtol(read_text("software"), NULL, 10);
}

static Image export_frame(long device, const char *replay, const char *options) {
    if (run_retake("export %s --device %ld --size 320x180 --frames 3 --tolerance 8 "
                   "--set look.anisotropy=off %s -o a.png",
                   replay, device, options) != 0)
        fail_msg("%s", read_text("stderr"));
    return load_image_file("a.png");
}

static void check_both_ways_agree(const char *replay, const char *options) {
    CHECK(run_shell("cp \"$SOURCE/replays/%s\" .", replay) == 0);
    const long device = software_device_number();
    Image forwarded = export_frame(device, replay, options);
    setenv("force_gl_renderer", "Some GPU", true);
    Image as_written = export_frame(device, replay, options);
    unsetenv("force_gl_renderer");
    CHECK(strstr(read_text("stderr"), "with Some GPU"));
    CHECK(psnr(&forwarded, &as_written) > 60);
    image_free(&forwarded);
    image_free(&as_written);
}

TEST(a_lit_scene_with_effects_is_the_same_both_ways) {
    check_both_ways_agree("rally.take", "--preset cinematic --from 13.2");
}

TEST(defocus_and_a_shaped_shutter_are_the_same_both_ways) {
    check_both_ways_agree("arena.take", "--from 7 --set lens.f_stop=1 --shutter-shape gaussian");
}

RUN_TESTS(CASE(a_lit_scene_with_effects_is_the_same_both_ways),
          CASE(defocus_and_a_shaped_shutter_are_the_same_both_ways))
