// Small scenes whose pixels have been worked out by hand, and not taken from any renderer.
//
// Each is seen by a camera at (0, 0, 10) that looks along -Z, so that at the origin a metre is ten
// pixels. The background and the ambient light are black. The sun is white, and lies 45 degrees
// towards +X from the camera. JSON is written here with ' for ".
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vector.h"

enum { KNOWN_FRAME_WIDTH = 320, KNOWN_FRAME_HEIGHT = 180 };
enum { MAX_KNOWN_ENTITIES = 6, MAX_KNOWN_PIXELS = 6, MAX_KNOWN_SETTINGS = 5 };

// The files that a scene may name. test_scenes.c makes them.
#define QUARTERS_IMAGE "quarters.png" // red and green, above blue and grey 128
#define STRIPES_IMAGE "stripes.png"   // 16 upright stripes, of which the leftmost is white
#define ROTATING_LUT "rotate.cube"    // red takes blue, green takes red, and blue takes green

typedef struct {
    const char *declaration; // the keys of its declaration in a log, besides its name
    Vec3 position;           // at the centre of the shutter interval
    double streak_metres;    // how far it moves along +X while the shutter is open
    const char *name;        // if a setting names it; or NULL
} KnownEntity;

typedef struct {
    int x, y; // from the top left
    uint8_t rgb[3];
    int margin; // in each channel
} KnownPixel;

typedef enum { NEEDS_NOTHING, NEEDS_PRECISE_DEPTH, NEEDS_ANISOTROPY } DriverNeed;

// Each of its lists ends at the first item that is all zeroes, or else with the array.
typedef struct {
    const char *name;
    DriverNeed need;
    KnownEntity entities[MAX_KNOWN_ENTITIES];
    const char *settings[MAX_KNOWN_SETTINGS]; // KEY=VALUE, over the preset `plain` and `fast` blur
    bool uses_lut;
    KnownPixel pixels[MAX_KNOWN_PIXELS];
} KnownFrame;

extern const KnownFrame known_frames[];
extern const int known_frame_count;
