// 360 degree video: where each direction lies, and the metadata that players read.
#include "drawing.h"
#include "ffmpeg_tools.h"

#define EQUIRECTANGULAR "--set camera.projection=equirectangular "

static void add_ball(const char *color, Vec3 from_camera) {
    append_text("a.jsonl",
                "{'entity':'%s','shape':'sphere','size':2,'unlit':true,'color':'#%s'}\n"
                "{'t':0,'entity':'%s','pos':[%g,%g,%g]}\n",
                color, color, color, from_camera.x, from_camera.y, 10 + from_camera.z);
}

// The picture is 360 by 180, so that a pixel is a degree.
TEST(each_direction_lies_at_its_longitude_and_latitude) {
    start_card_scene();
    add_ball("00ff00", (Vec3){5, 0, -5}); // on an edge between two faces of the cube
    add_ball("ff0000", (Vec3){-5, 5, 0});
    add_ball("0000ff", (Vec3){0, 0, 5});
    add_ball("800080", (Vec3){0, -5, 0});
    append_text("a.jsonl",
                "{'t':0,'camera':'game','rot':[0.3,0,0,0.953939]}\n"); // a tilt is dropped
    const Image *picture =
        export_test_frame("a.jsonl", 0, FAST_BLUR EQUIRECTANGULAR "--size 360x180");
    const PixelRegion green = bright_region(picture, 0.5);
    const double radius = asin(1 / sqrt(50)) / RADIANS_PER_DEGREE;
    CHECK_NEAR(green.left, 225 - radius, 1);
    CHECK_NEAR(green.right + 1, 225 + radius, 1);
    CHECK_NEAR(green.top, 90 - radius, 1);
    CHECK_PIXEL(picture, 224, 90, 0, 255, 0, 0);
    CHECK_PIXEL(picture, 225, 90, 0, 255, 0, 0);
    CHECK_PIXEL(picture, 90, 45, 255, 0, 0, 0);
    for (int x = 0; x < 360; x += 359)
        CHECK_PIXEL(picture, x, 90, 0, 0, 255, 0);
    for (int x = 0; x < 360; x += 45)
        CHECK_PIXEL(picture, x, 175, 128, 0, 128, 1);
}

// In the half of a 30th of a second that the shutter is open, the card's edge moves 2 m at 10 m.
TEST(a_panorama_has_motion_blur) {
    start_card_scene();
    add_card("'color':'#00ff00'", 40, 40, (Vec3){-20, 0, 0}, (Vec3){120, 0, 0});
    const Image *picture =
        export_test_frame("a.jsonl", 15, EQUIRECTANGULAR "--size 360x180 --shutter 180");
    CHECK_NEAR(count_partly_lit_pixels(picture, 160, 200, 90), 2 * atan(0.1) / RADIANS_PER_DEGREE,
               2);
}

TEST(videos_say_that_they_are_spherical) {
    static const char *const outputs[] = {"--jobs 1 --part 1/2 -o a.mp4",
                                          "--jobs 2 --part 2/2 -o b.mp4", "-o c.mkv", "-o d.webm"};
    start_card_scene();
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        CHECK(run_retake("export a.jsonl --size 128x64 --blur off --to 0.3 " EQUIRECTANGULAR "%s",
                         outputs[i]) == 0);
        CHECK_CONTAINS(ffprobe_entries(strrchr(outputs[i], ' ') + 1, "stream_side_data=projection"),
                       "equirectangular");
    }
    CHECK(run_retake("join a.mp4 b.mp4 -o joined.mp4") == 0);
    CHECK_CONTAINS(ffprobe_entries("joined.mp4", "stream_side_data=projection"), "equirectangular");
    CHECK(run_retake("export a.jsonl --size 128x64 --blur off --to 0.1 " EQUIRECTANGULAR
                     "-o a.mov") == 0);
    CHECK_CONTAINS(read_text("stderr"), "a.mov cannot tell players that it is 360 degree video");
    CHECK(run_retake("export a.jsonl --size 128x64 --blur off --to 0.3 -o flat.mp4") == 0);
    CHECK(!strstr(ffprobe_entries("flat.mp4", "stream_side_data=projection"), "equirectangular"));
}

TEST(a_film_is_all_panorama_or_none) {
    start_card_scene();
    write_text(
        "a.json",
        "{'retake_shot':1,'clips':[{'to':0.5},{'camera':{'projection':'equirectangular'}}]}");
    check_refused("export a.jsonl --shot a.json -o x.mp4", 1,
                  "in all of a film's clips, or in none");
    check_refused("export a.jsonl " EQUIRECTANGULAR "--set output.letterbox=2.39 -o x.mp4", 2,
                  "cannot have a letterbox");
}

RUN_TESTS(CASE(each_direction_lies_at_its_longitude_and_latitude), CASE(a_panorama_has_motion_blur),
          CASE(videos_say_that_they_are_spherical), CASE(a_film_is_all_panorama_or_none))
