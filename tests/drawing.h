// Small scenes whose pictures can be worked out by hand, and ways to draw them and read the result.
#pragma once

#include "support.h"

enum { TEST_FRAME_WIDTH = 320, TEST_FRAME_HEIGHT = 180 };

// Lines of a log. Each camera is 10 m from the origin, where one metre is ten pixels of a test
// frame. The first looks along -Z, and the second looks straight down.
#define CARD_SCENE_CAMERA "{'t':0,'camera':'game','pos':[0,0,10],'fov':83.97442499163333}\n"
#define OVERHEAD_CAMERA                                                                            \
    "{'t':0,'camera':'game','pos':[0,10,0],'rot':[-0.70710678,0,0,0.70710678],"                    \
    "'fov':83.97442499163333}\n"

#define ZERO_VECTOR ((Vec3){0})
#define FAST_BLUR "--blur fast "
#define SHOW_EFFECTS FAST_BLUR "--shutter 0 --set look.effects=true "

// Keys of a glTF material, and lines of a log.
#define DIFFUSE_MATERIAL                                                                           \
    "'pbrMetallicRoughness':{'metallicFactor':0},"                                                 \
    "'extensions':{'KHR_materials_specular':{'specularFactor':0}},"
#define WHITE_WALL                                                                                 \
    "{'entity':'wall','size':[90,90,0.001],'color':'#ffffff'}\n{'t':0,'entity':'wall'}\n"

// Starts "a.jsonl": one second long, with a black background and CARD_SCENE_CAMERA.
void start_card_scene(void);
// Adds a card to "a.jsonl": an unlit rectangle that faces +Z, and passes `position` at 0.5 s at a
// steady velocity. Lengths are in metres, and `extra_keys` go into its declaration.
void add_card(const char *extra_keys, double width, double height, Vec3 position, Vec3 velocity);
// Exports one frame of a replay with the preset `plain`, at the test size, and then `options`.
// The picture is valid until the second call after this one.
const Image *export_test_frame(const char *replay, int frame, const char *options);

double linear_green_at(const Image *image, int x, int y);
// Counts the pixels of a row that are neither black nor fully green, from `from_x` up to `to_x`.
int count_partly_lit_pixels(const Image *image, int from_x, int to_x, int y);
Vec3 rgb_at(const Image *image, int x, int y); // sRGB bytes
// The same, as the mean over one cell of a grid. Cells are numbered along rows, from the top.
Vec3 cell_mean_color(const Image *image, int columns, int rows, int cell);
double mean_channel_difference(Vec3 a, Vec3 b);
#define CHECK_PIXEL(picture, x, y, red, green, blue, margin)                                       \
    CHECK_VEC(rgb_at(picture, x, y), red, green, blue, margin)

// `rgba` holds the pixels, top row first.
void write_test_png(const char *path, int width, int height, const char *rgba);
// Writes "a.gltf": a square 8 m across that faces +Z, with "a.png" as texture 0. The arguments hold
// more keys for its material, its node and the file, each followed by a comma.
void write_square_gltf(const char *material_keys, const char *node_keys, const char *file_keys);

// Starts "a.jsonl" as start_card_scene does, with a white sun, an ambient colour and then `lines`.
void start_lit_scene(const char *to_sun, double sun_intensity, const char *ambient,
                     const char *lines);
// Draws write_square_gltf's square in such a scene.
const Image *draw_lit_square(const char *material, const char *to_sun, double sun_intensity,
                             const char *ambient);

// The bounding box of some pixels, with all its edges included, and their number.
typedef struct {
    int left, top, right, bottom;
    int count;
} PixelRegion;

// The pixels whose green, in linear light, is at least `threshold`.
PixelRegion bright_region(const Image *picture, double threshold);
