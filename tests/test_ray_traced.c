// Motion blur against a ray tracer. The tracer below shares nothing with the renderer: it is given
// the motion as formulas, casts rays at many instants of the shutter, and averages their light.
#include "drawing.h"

enum { WIDTH = 160, HEIGHT = 90, RAYS_PER_PIXEL = 512, MAX_CARDS = 8 };
enum { FRAME = 15, FPS = 30 };

static const double CAMERA_DISTANCE = 10;
static const double FOV_DEGREES = 45;

// An unlit rectangle that faces +Z, moves at a steady velocity and spins about Z at a steady rate.
typedef struct {
    unsigned color; // sRGB, as 0xRRGGBB
    double transparency;
    double width, height;
    Vec3 position; // at the frame's time
    Vec3 velocity;
    double spin_degrees_per_second;
} Card;

typedef struct {
    Card cards[MAX_CARDS]; // from the farthest to the nearest; one of no width ends them
    Vec3 camera_velocity;
    double shutter_degrees;
} CardScene;

static const double FRAME_TIME = (double)FRAME / FPS;

static size_t card_count(const CardScene *scene) {
    size_t count = 0;
    while (count < MAX_CARDS && scene->cards[count].width > 0)
        count++;
    return count;
}

static Vec3 card_position(const Card *card, double time) {
    return vec_add(card->position, vec_scale(card->velocity, time - FRAME_TIME));
}

static double card_radians(const Card *card, double time) {
    return card->spin_degrees_per_second * (time - FRAME_TIME) * PI / 180;
}

static Vec3 camera_position(const CardScene *scene, double time) {
    return vec_add((Vec3){0, 0, CAMERA_DISTANCE},
                   vec_scale(scene->camera_velocity, time - FRAME_TIME));
}

static void write_card(const Card *card, size_t number) {
    append_text("a.jsonl",
                "{'entity':'%zu','unlit':true,'size':[%g,%g,0.0001],'color':'#%06x',"
                "'opacity':%g}\n",
                number, card->width, card->height, card->color, 1 - card->transparency);
    // The samples lie outside the shutter, so the motion in it is all interpolated.
    for (int tenths = 0; tenths <= 12; tenths += 2) {
        double time = tenths / 10.0;
        Vec3 position = card_position(card, time);
        double half_angle = card_radians(card, time) / 2;
        append_text("a.jsonl",
                    "{'t':%g,'entity':'%zu','pos':[%.9g,%.9g,%.9g],'rot':[0,0,%.9g,%.9g],"
                    "'spin':[0,0,%g]}\n",
                    time, number, position.x, position.y, position.z, sin(half_angle),
                    cos(half_angle), card->spin_degrees_per_second);
    }
}

static void write_log(const CardScene *scene) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#000000'}\n");
    for (int time = 0; time <= 1; time++) {
        Vec3 position = camera_position(scene, time);
        append_text("a.jsonl", "{'t':%d,'camera':'game','pos':[%.9g,%.9g,%.9g],'fov':%g}\n", time,
                    position.x, position.y, position.z, FOV_DEGREES);
    }
    for (size_t i = 0; i < card_count(scene); i++)
        write_card(&scene->cards[i], i);
}

// The sRGB transfer functions of IEC 61966-2-1.
static double decode_srgb(unsigned byte) {
    double value = (byte & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static uint8_t encode_srgb(double light) {
    double value = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * value);
}

// Lays a card over `light`, which holds one ray for each pixel, `offset` into that pixel.
static void trace_card(const Card *card, Vec3 eye, double time, Vec3 offset, Vec3 *light) {
    Vec3 color = {decode_srgb(card->color >> 16), decode_srgb(card->color >> 8),
                  decode_srgb(card->color)};
    Vec3 center = card_position(card, time);
    double cosine = cos(card_radians(card, time));
    double sine = sin(card_radians(card, time));
    double metres_per_pixel = 2 * tan(FOV_DEGREES * PI / 360) * (eye.z - center.z) / HEIGHT;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double right = eye.x + (x + offset.x - WIDTH / 2.0) * metres_per_pixel - center.x;
            double up = eye.y - (y + offset.y - HEIGHT / 2.0) * metres_per_pixel - center.y;
            bool is_hit = fabs(right * cosine + up * sine) < card->width / 2 &&
                          fabs(up * cosine - right * sine) < card->height / 2;
            if (is_hit)
                light[y * WIDTH + x] = vec_add(vec_scale(light[y * WIDTH + x], card->transparency),
                                               vec_scale(color, 1 - card->transparency));
        }
    }
}

static Image trace(const CardScene *scene) {
    static Vec3 sum[WIDTH * HEIGHT];
    static Vec3 light[WIDTH * HEIGHT];
    memset(sum, 0, sizeof sum);
    double shutter_seconds = scene->shutter_degrees / 360 / FPS;
    for (int ray = 0; ray < RAYS_PER_PIXEL; ray++) {
        double time = FRAME_TIME + shutter_seconds * ((ray + 0.5) / RAYS_PER_PIXEL - 0.5);
        // The R2 low-discrepancy sequence.
        Vec3 offset = {fmod(0.5 + ray * 0.7548776662, 1), fmod(0.5 + ray * 0.5698402910, 1)};
        memset(light, 0, sizeof light);
        for (size_t i = 0; i < card_count(scene); i++)
            trace_card(&scene->cards[i], camera_position(scene, time), time, offset, light);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            sum[pixel] = vec_add(sum[pixel], light[pixel]);
    }

    Image image = image_allocate(WIDTH, HEIGHT);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        uint8_t *rgba = image_pixel(&image, pixel % WIDTH, pixel / WIDTH);
        rgba[0] = encode_srgb(sum[pixel].x / RAYS_PER_PIXEL);
        rgba[1] = encode_srgb(sum[pixel].y / RAYS_PER_PIXEL);
        rgba[2] = encode_srgb(sum[pixel].z / RAYS_PER_PIXEL);
        rgba[3] = 255;
    }
    return image;
}

static double psnr_of_export(const Image *traced, const char *quality, double shutter_degrees) {
    char *options =
        rt_format("--size %dx%d --blur %s --shutter %g", WIDTH, HEIGHT, quality, shutter_degrees);
    double decibels = psnr(export_test_frame("a.jsonl", FRAME, options), traced);
    print_message("%s: %.1f dB\n", options, decibels);
    free(options);
    return decibels;
}

static void check_against_ray_tracer(const CardScene *scene) {
    write_log(scene);
    Image traced = trace(scene);
    CHECK(psnr_of_export(&traced, "reference", scene->shutter_degrees) >= 44);
    CHECK(psnr_of_export(&traced, "max", scene->shutter_degrees) >= 40);
    // The comparison is fine enough to tell a shutter that is a tenth too short.
    CHECK(psnr_of_export(&traced, "max", 0.9 * scene->shutter_degrees) < 37);
    free(traced.pixels);
}

TEST(spinning_spokes_that_roll_by_match_the_ray_tracer) {
    const CardScene scene = {
        .cards = {{.color = 0xffffff,
                   .width = 7,
                   .height = 0.4,
                   .velocity = {30},
                   .spin_degrees_per_second = 4000},
                  {.color = 0xffc040,
                   .width = 0.4,
                   .height = 7,
                   .position = {0, 0, 0.1},
                   .velocity = {30},
                   .spin_degrees_per_second = 4000}},
        .shutter_degrees = 180,
    };
    check_against_ray_tracer(&scene);
}

TEST(parallax_occlusion_and_transparency_match_the_ray_tracer) {
    const CardScene scene = {
        .cards = {{.color = 0x304060, .width = 14, .height = 9, .position = {0, 0, -6}},
                  {.color = 0xffffff,
                   .width = 1,
                   .height = 8,
                   .position = {-3, 0, -3},
                   .velocity = {-60}},
                  {.color = 0x40ff80,
                   .width = 2,
                   .height = 2,
                   .position = {3, 1, -1},
                   .velocity = {0, 40, 30}},
                  {.color = 0xff4040,
                   .transparency = 0.5,
                   .width = 6,
                   .height = 3,
                   .position = {0, 0, 2},
                   .velocity = {70, -20}},
                  {.color = 0xc0c0c0, .width = 0.6, .height = 9, .position = {1, 0, 4}}},
        .camera_velocity = {25},
        .shutter_degrees = 360,
    };
    check_against_ray_tracer(&scene);
}

TEST(thin_bright_bars_over_black_match_the_ray_tracer) {
    CardScene scene = {.shutter_degrees = 180};
    // Each is 1.4 pixels wide, and moves by 9.
    for (int i = 0; i < MAX_CARDS; i++)
        scene.cards[i] = (Card){.color = 0xffffff,
                                .width = 0.13,
                                .height = 7,
                                .position = {1.73 * i - 6},
                                .velocity = {50}};
    write_log(&scene);
    Image traced = trace(&scene);
    CHECK(psnr_of_export(&traced, "max", scene.shutter_degrees) >= 40);
    free(traced.pixels);
}

RUN_TESTS(CASE(spinning_spokes_that_roll_by_match_the_ray_tracer),
          CASE(parallax_occlusion_and_transparency_match_the_ray_tracer),
          CASE(thin_bright_bars_over_black_match_the_ray_tracer))
