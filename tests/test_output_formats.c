// Output formats: codecs, bit depths, alpha and depth pictures.
#include "drawing.h"
#include "ffmpeg_tools.h"

#define EXPORT "export a.jsonl --preset plain --size 320x180 "
#define DECODE_TO_RGB                                                                              \
    "-vf scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int -pix_fmt rgb24 -f "        \
    "rawvideo"

// An orange card that covers the left half of the frame, and a quarter of the next column of
// pixels.
static void write_card(void) {
    start_card_scene();
    add_card("'color':'#ff8020'", 16.025, 30, (Vec3){-7.9875}, ZERO_VECTOR);
}

static bool is_silent(const char *printed) {
#ifdef _WIN32
    // Wine 8 gives x265 a set of cores that it then refuses.
    static const char complaint[] = "x265 [error]: unable to set thread affinity";
    while (strncmp(printed, complaint, strlen(complaint)) == 0)
        printed = strchr(printed, '\n') + 1;
#endif
    return !*printed;
}

TEST(each_codec_is_written_where_it_is_expected_and_keeps_the_colour) {
    static const struct {
        const char *path;
        const char *options;
        const char *codec_and_pixel_format; // as ffprobe prints them
    } cases[] = {
        {"a.mp4", "", "h264,yuv420p"},
        {"b.mp4", "--bits 10", "h264,yuv420p10le"},
        {"c.mp4", "--encoder hevc", "hevc,yuv420p"},
        {"d.mp4", "--encoder av1 --bits 10", "av1,yuv420p10le"},
        {"e.mp4", "--preset youtube", "h264,yuv420p"},
        {"a.webm", "", "vp9,yuv420p"},
        {"a.mov", "--preset prores", "prores,yuv422p10le"},
        {"b.mov", "--encoder dnxhr --bits 10", "dnxhd,yuv422p10le"},
        {"b.mxf", "--preset prores", "prores,yuv422p10le"},
        {"a.mxf", "", "dnxhd,yuv422p"},
        {"a.mkv", "--preset lossless", "ffv1,bgr0"},
        {"b.mkv", "--encoder mpeg4 --encoder-option b=4M", "mpeg4,yuv420p"},
        {"a.gif", "--preset gif", "gif,bgra"},
    };
    write_card();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (run_retake(EXPORT "-q --frames 0-2 %s -o %s", cases[i].options, cases[i].path) != 0 ||
            !is_silent(read_text("stderr")))
            fail_msg("%s: %s", cases[i].path, read_text("stderr"));
        char *expected = rt_format("%s,3\n", cases[i].codec_and_pixel_format);
        CHECK_CONTAINS(ffprobe_entries(cases[i].path, "stream=codec_name,pix_fmt,nb_read_frames"),
                       expected);
        free(expected);
        const Bytes *rgb = ffmpeg_decode(cases[i].path, DECODE_TO_RGB);
        const uint8_t *pixel = rgb->items + (size_t)3 * (320 * 90 + 80);
        const bool is_stored_as_rgb = strstr(cases[i].codec_and_pixel_format, "bgr") != NULL;
        CHECK_VEC(((Vec3){pixel[0], pixel[1], pixel[2]}), 255, 128, 32, is_stored_as_rgb ? 0 : 4);
    }
}

TEST(what_cannot_be_made_is_refused_before_any_frame) {
    static const struct {
        const char *options;
        int status;
        const char *cause;
    } cases[] = {
        {"--preset prores -o x.mp4", 2, "cannot hold prores; the name must end in .mov"},
        {"--alpha -o x.mp4", 2, "h264 holds no alpha"},
        {"--alpha --encoder vp9 -o x.mp4", 2, "only .webm and .mkv hold VP9's alpha"},
        {"--alpha --preset prores --set output.profile=hq -o x.mov", 2,
         "only in the profiles 4444"},
        {"--encoder prores --set output.profile=while(1,0) -o x.mov", 1,
         "expected a profile's name"},
        {"--size 65x64 --encoder av1 -o x.mp4", 2, "use --size 64x64\n"},
        {"--frames 0 -o x.png --depth ./x.png", 2, "is given for two outputs"},
        {"--fps 15 --part 1/2 -o x.mxf", 1, "cannot hold this dnxhd video"},
        {"--dry-run --music absent.wav", 1, "absent.wav"},
        {"--bits 16 -o x.mp4", 2, "h264 cannot have 16 bits; it has 8 10"},
        {"--fps 60 -o x.gif", 2, "at most 50 frames a second"},
        {"--depth x.mp4", 2, "depth is written as .exr or .png"},
        {"--encoder-option presett=slow -o x.mp4", 1, "has no option \"presett\""},
        {"--encoder-option crf=much -o x.mp4", 1, "does not take that value of \"crf\""},
        {"--encoder dnxhr --size 64x64 -o x.mov", 1, "dnxhd cannot start at 64x64"},
        {"--encoder mpeg4 --bits 10 -o x.mkv", 1, "mpeg4 has only 8 bits"},
        {"--encoder libx264rgb -o x.webm", 1, "cannot hold this h264 video"},
    };
    write_card();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *arguments = rt_format(EXPORT "%s", cases[i].options);
        check_refused(arguments, cases[i].status, cases[i].cause);
        free(arguments);
    }
    CHECK(run_shell("ls -A | grep -q 'x[.]'") != 0);
}

// Half a stop down, sRGB's 128 is 0.15264 in linear light and 0.42707 in sRGB, which lies between
// two 8-bit values.
TEST(pictures_of_more_than_8_bits_are_not_rounded_to_8_first) {
    write_card();
    CHECK(run_retake(EXPORT "--frames 0 --set look.exposure=-0.5 --bits 16 -o a.png") == 0);
    const uint16_t *channels =
        (const uint16_t *)ffmpeg_decode("a.png", "-pix_fmt rgb48le -f rawvideo")->items;
    CHECK_NEAR(channels[1], 0.42707 * 65535, 25);
    CHECK(run_retake(EXPORT
                     "--frames 0 --set look.exposure=3 --set look.tone_curve=filmic -o a.exr") ==
          0);
    const float *planes =
        (const float *)ffmpeg_decode("a.exr", "-pix_fmt gbrpf32le -f rawvideo")->items;
    CHECK_NEAR(planes[0], 8 * 0.21586, 0.01);
    CHECK_NEAR(planes[(size_t)2 * 320 * 180], 8, 0.01);
}

TEST(alpha_is_coverage_through_blur_and_transparency) {
    start_card_scene();
    add_card("'color':'#ff8020'", 2, 2, (Vec3){0, 5}, (Vec3){240});
    add_card("'color':'#00ff00','opacity':0.25", 4, 4, (Vec3){-8}, ZERO_VECTOR);
    add_card("'color':'#0000ff'", 4, 4, (Vec3){8}, ZERO_VECTOR);
    CHECK(run_retake(EXPORT "--frames 15 --alpha -o a.png") == 0);
    Image image = load_image_file("a.png");
    CHECK(image_pixel(&image, 160, 150)[3] == 0 && image_pixel(&image, 240, 90)[3] == 255);
    CHECK_NEAR(image_pixel(&image, 80, 90)[3], 64, 1);
    CHECK_PIXEL(&image, 80, 90, 0, 255, 0, 2);
    CHECK_NEAR(image_pixel(&image, 160, 40)[3], 128, 6); // 2 m of card, on a streak of 4 m
    CHECK_PIXEL(&image, 160, 40, 255, 128, 32, 6);
    image_free(&image);
    CHECK(run_retake(EXPORT "--frames 15 --alpha --preset prores -o a.mov") == 0);
    CHECK_NEAR(ffmpeg_decode("a.mov", "-pix_fmt rgba -f rawvideo")->items[4 * (320 * 90 + 80) + 3],
               64, 1);
}

TEST(depth_is_metres_along_the_view) {
    start_card_scene();
    add_card("'color':'#ff8020'", 8, 8, (Vec3){-6, 0, 2.5}, ZERO_VECTOR);
    CHECK(run_retake(EXPORT "--frames 0 --depth d.exr -o a.png") == 0 && os_is_file("a.png"));
    const float *depths =
        (const float *)ffmpeg_decode("d.exr", "-pix_fmt gbrpf32le -f rawvideo")->items;
    CHECK_NEAR(depths[320 * 90 + 50], 7.5, 1e-4);
    CHECK_NEAR(depths[320 * 90 + 300], 1e10, 1e4);
    CHECK(run_retake(EXPORT "--frames 0 --set output.depth_range=30 --depth d.png") == 0);
    CHECK_NEAR(((const uint16_t *)ffmpeg_decode("d.png", "-pix_fmt rgb48le -f rawvideo")
                    ->items)[(size_t)3 * (320 * 90 + 50)],
               16384, 1);
}

TEST(bars_and_overlays_are_the_same_in_a_16_bit_picture) {
    write_card();
    for (int bits = 8; bits <= 16; bits += 8)
        CHECK(run_retake(EXPORT
                         "--frames 0 --set output.letterbox=2.39 --set overlays.timecode=film "
                         "--bits %d -o %d.png",
                         bits, bits) == 0);
    CHECK(run_shell("ffmpeg -v error -y -i 16.png -pix_fmt rgb24 -sws_dither none down.png") == 0);
    Image from_8_bits = load_image_file("8.png");
    Image from_16_bits = load_image_file("down.png");
    CHECK(psnr(&from_8_bits, &from_16_bits) > 45);
    image_free(&from_8_bits);
    image_free(&from_16_bits);
}

TEST(a_dry_run_counts_the_frames_and_writes_nothing) {
    write_card();
    CHECK(run_shell("mkdir dry") == 0 &&
          run_retake(EXPORT "--dry-run --speed 0.5 --fps 24 -o dry/a.mp4") == 0);
    CHECK_CONTAINS(read_text("stdout"), "48 frames, 2 s, at 320x180 and 24 fps; estimated time");
    CHECK(run_retake(EXPORT "--dry-run --progress json --part 1/3") == 0 &&
          count_files("dry") == 0);
    CHECK_CONTAINS(read_text("stdout"), "{\"frames\":10,");
    check_refused(EXPORT "--dry-run --encoder h999 -o dry/a.mp4", 1, "no video encoder");
}

TEST(ten_bit_red_is_at_the_levels_of_bt709) {
    start_card_scene();
    add_card("'color':'#ff0000'", 40, 40, ZERO_VECTOR, ZERO_VECTOR);
    CHECK(run_retake(EXPORT "--frames 0 --preset prores -o a.mov") == 0);
    const uint16_t *planes = (const uint16_t *)ffmpeg_decode("a.mov", "-f rawvideo")->items;
    CHECK_VEC(((Vec3){planes[0], planes[(size_t)320 * 180], planes[(size_t)480 * 180]}), 250, 409,
              960, 0);
}

RUN_TESTS(CASE(each_codec_is_written_where_it_is_expected_and_keeps_the_colour),
          CASE(what_cannot_be_made_is_refused_before_any_frame),
          CASE(pictures_of_more_than_8_bits_are_not_rounded_to_8_first),
          CASE(alpha_is_coverage_through_blur_and_transparency),
          CASE(depth_is_metres_along_the_view),
          CASE(bars_and_overlays_are_the_same_in_a_16_bit_picture),
          CASE(a_dry_run_counts_the_frames_and_writes_nothing),
          CASE(ten_bit_red_is_at_the_levels_of_bt709))
