// Writes test scenes, exports frames of them, and reads their pixels.
#include "drawing.h"

#include "base/color.h"

void start_card_scene(void) {
    write_text("a.jsonl", "{'retake_log':1,'background':'#000000'}\n" CARD_SCENE_CAMERA
                          "{'t':1,'event':'end'}\n");
}

void add_card(const char *extra_keys, double width, double height, Vec3 position, Vec3 velocity) {
    static int card_number;
    card_number++;
    append_text("a.jsonl", "{'entity':'%d','unlit':true,'size':[%g,%g,0.0001],%s}\n", card_number,
                width, height, extra_keys);
    for (int time = 0; time <= 1; time++) {
        const Vec3 sample = vec_add(position, vec_scale(velocity, time - 0.5));
        append_text("a.jsonl", "{'t':%d,'entity':'%d','pos':[%.9g,%.9g,%.9g]}\n", time, card_number,
                    sample.x, sample.y, sample.z);
    }
}

const Image *export_test_frame(const char *replay, int frame, const char *options) {
    static Image pictures[2];
    static size_t call_count;
    if (run_retake("export %s --preset plain --size %dx%d --frames %d %s -o frame.png", replay,
                   TEST_FRAME_WIDTH, TEST_FRAME_HEIGHT, frame, options) != 0)
        fail_msg("%s", read_text("stderr"));
    Image *picture = &pictures[call_count % COUNT_OF(pictures)];
    call_count++;
    image_free(picture);
    *picture = load_image_file("frame.png");
    return picture;
}

Vec3 cell_mean_color(const Image *image, int columns, int rows, int cell) {
    const int width = image->width / columns, height = image->height / rows;
    const int left = cell % columns * width, top = cell / columns * height;
    Vec3 sum = {0};
    for (int i = 0; i < width * height; i++)
        sum = vec_add(sum, rgb_at(image, left + i % width, top + i / width));
    return vec_scale(sum, 1.0 / (width * height));
}

double mean_channel_difference(Vec3 a, Vec3 b) {
    return (fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z)) / 3;
}

double linear_green_at(const Image *image, int x, int y) {
    return rt_linear_from_srgb(image_pixel(image, x, y)[1] / 255.0);
}

int count_partly_lit_pixels(const Image *image, int from_x, int to_x, int y) {
    int count = 0;
    for (int x = from_x; x < to_x; x++) {
        const double green = linear_green_at(image, x, y);
        count += green > 0.01 && green < 0.99;
    }
    return count;
}

Vec3 rgb_at(const Image *image, int x, int y) {
    const uint8_t *pixel = image_pixel(image, x, y);
    return (Vec3){pixel[0], pixel[1], pixel[2]};
}

void write_test_png(const char *path, int width, int height, const char *rgba) {
    const Image image = {.width = width, .height = height, .pixels = (uint8_t *)rgba};
    Bytes encoded = {0};
    CHECK(image_encode_png(&image, &encoded, &test_report));
    CHECK(output_write_file(path, encoded.items, encoded.count, &test_report));
    rt_bytes_free(&encoded);
}

void write_square_gltf(const char *material_keys, const char *node_keys, const char *file_keys) {
    // A triangle strip, with x, y, z, u and v for each vertex.
    static const float vertices[4][5] = {
        {-4, 4, 0, 0, 0}, {-4, -4, 0, 0, 1}, {4, 4, 0, 1, 0}, {4, -4, 0, 1, 1}};
    CHECK(output_write_file("a.bin", vertices, sizeof vertices, &test_report));
    if (!os_is_file("a.png"))
        write_test_png("a.png", 1, 1, "\xff\xff\xff\xff");
    write_text("a.gltf",
               "{%s'asset':{'version':'2.0'},"
               "'buffers':[{'uri':'a.bin'}],"
               "'images':[{'uri':'a.png'}],"
               "'bufferViews':[{'buffer':0,'byteLength':80,'byteStride':20}],"
               "'nodes':[{%s'mesh':0}],"
               "'accessors':[{'bufferView':0,'count':4,'type':'VEC3','componentType':5126},"
               "{'bufferView':0,'byteOffset':12,'count':4,'type':'VEC2','componentType':5126}],"
               "'samplers':[{'magFilter':9728}],"
               "'textures':[{'source':0,'sampler':0}],"
               "'materials':[{%s'name':'m'}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},"
               "'mode':5,'material':0}]}]}",
               file_keys, node_keys, material_keys);
}

void start_lit_scene(const char *to_sun, double sun_intensity, const char *ambient,
                     const char *lines) {
    write_text("a.jsonl",
               "{'retake_log':1,'background':'#000000','sun':{'direction':%s,"
               "'color':'#ffffff','intensity':%g},'ambient':'%s'}\n" CARD_SCENE_CAMERA
               "{'t':1,'event':'end'}\n"
               "%s",
               to_sun, sun_intensity, ambient, lines);
}

const Image *draw_lit_square(const char *material, const char *to_sun, double sun_intensity,
                             const char *ambient) {
    write_square_gltf(material, "", "");
    start_lit_scene(to_sun, sun_intensity, ambient,
                    "{'entity':'a','model':'a.gltf'}\n"
                    "{'t':0,'entity':'a'}\n");
    return export_test_frame("a.jsonl", 0, FAST_BLUR);
}

PixelRegion bright_region(const Image *picture, double threshold) {
    PixelRegion region = {
        .left = picture->width, .top = picture->height, .right = -1, .bottom = -1};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (linear_green_at(picture, x, y) < threshold)
                continue;
            region.left = MIN(region.left, x);
            region.top = MIN(region.top, y);
            region.right = MAX(region.right, x);
            region.bottom = y;
            region.count++;
        }
    }
    return region;
}
