// Particle effects and the stage's grounds, as drawn.
#include "drawing.h"

// Where on the screen a picture differs from its black background.
typedef struct {
    int pixel_count;
    int left, right;
    Vec3 color_sum; // of sRGB bytes
} Coverage;

static Coverage measure_coverage(const Image *image) {
    Coverage coverage = {.left = image->width, .right = -1};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            Vec3 color = rgb_at(image, x, y);
            if (vec_length(color) < 8)
                continue;
            coverage.pixel_count++;
            coverage.left = x < coverage.left ? x : coverage.left;
            coverage.right = x > coverage.right ? x : coverage.right;
            coverage.color_sum = vec_add(coverage.color_sum, color);
        }
    }
    return coverage;
}

// A blue effect, whose emitter is invisible. It moves from x = -10 m (pixel 60) to x = 0 (pixel
// 160) in the first half second, and is then gone.
static void write_effect_log(const char *kind) {
    write_text("a.jsonl",
               "{'retake_log':1,'background':'#000000'}\n" CARD_SCENE_CAMERA
               "{'entity':'e','effect':{'kind':'%s','color':'#2040ff','size':1,'seconds':1}}\n"
               "{'t':0,'entity':'e','pos':[-10,-4,0]}\n"
               "{'t':0.5,'entity':'e','pos':[0,-4,0]}\n"
               "{'t':0.51,'entity':'e','gone':true}\n"
               "{'t':8,'event':'end'}\n",
               kind);
}

TEST(each_effect_shows_in_its_colour_along_its_emitters_path_and_then_ends) {
    static const char *const kinds[] = {"trail", "skid", "flame", "sparks", "smoke",
                                        "blast", "fire", "plume", "vapor",  "particles"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_effect_log(kinds[i]);
        const char *options = "--blur fast --set look.effects=true";
        Coverage during = measure_coverage(export_test_frame("a.jsonl", 14, options));
        CHECK(during.pixel_count > 20);
        CHECK(during.color_sum.z > during.color_sum.x);
        // The later ones spread far from the path.
        CHECK(during.right > 140 && (i >= 5 || (during.left > 40 && during.right < 175)));
        CHECK(measure_coverage(export_test_frame("a.jsonl", 225, options)).pixel_count == 0);
    }
}

// The mean colour of the lowest quarter of a level view from 500 m up.
static Vec3 ground_color(const char *ground) {
    write_text("a.jsonl",
               "{'retake_log':1,'ground':'%s','ground_height':0}\n"
               "{'entity':'plane','size':10}\n"
               "{'t':0,'entity':'plane','pos':[0,500,100]}\n"
               "{'t':1,'entity':'plane','pos':[0,500,300]}\n"
               "{'t':0,'camera':'game','pos':[0,500,0],'fov':90}\n",
               ground);
    const Image *image = export_test_frame("a.jsonl", 0, "--blur off --set look.stage=true");
    Vec3 sum = {0};
    int rows = image->height / 4;
    for (int y = image->height - rows; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            sum = vec_add(sum, rgb_at(image, x, y));
    }
    return vec_scale(sum, 1.0 / (rows * image->width));
}

TEST(sea_is_blue_and_land_is_green) {
    Vec3 sea = ground_color("sea");
    CHECK(sea.z > sea.y && sea.y > sea.x + 10);
    Vec3 land = ground_color("land");
    CHECK(land.y > land.z + 10 && land.y >= land.x);
}

RUN_TESTS(CASE(each_effect_shows_in_its_colour_along_its_emitters_path_and_then_ends),
          CASE(sea_is_blue_and_land_is_green))
