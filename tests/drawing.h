// For the tests that draw.
#pragma once

#include "support.h"

// The camera of a log made by start_card_scene stands 10 m from the plane z = 0, where one metre is
// ten pixels of a 320x180 frame.
#define CARD_SCENE_CAMERA "{'t':0,'camera':'game','pos':[0,0,10],'fov':83.97442499163333}\n"

#define ZERO_VECTOR ((Vec3){0})
#define FAST_BLUR "--blur fast "

// Starts "a.jsonl": one second, a black background, and that camera.
void start_card_scene(void);
// Adds an unlit card in the plane z = `z`, which passes (x, y) at 0.5 s at a steady speed.
// Lengths are in metres, and `look` holds more keys of its declaration.
void add_card(const char *look, double width, double height, Vec3 at, Vec3 velocity);
// Exports one frame of a replay with the preset `plain` at 320x180, and then `options`.
// The picture is valid until the second call after this one.
const Image *export_test_frame(const char *replay, int frame, const char *options);
double linear_green_at(const Image *image, int x, int y); // green, in linear light
Vec3 rgb_at(const Image *image, int x, int y);
#define CHECK_PIXEL(picture, x, y, red, green, blue, margin)                                       \
    CHECK_VEC(rgb_at(picture, x, y), red, green, blue, margin)
// `rgba` holds the pixels, top row first.
void write_test_png(const char *path, int width, int height, const char *rgba);
// Writes "a.gltf": a square 8 m across that faces +Z, with "a.png" as texture 0. `material` and
// `node` hold keys of theirs, and `more` keys of the file, each followed by a comma.
void write_square_gltf(const char *material, const char *node, const char *more);
