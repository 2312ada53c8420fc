// Everything that a shot, a preset or an option can set, and the one table that declares it.
#pragma once

#include <stdint.h>

#include "base/schema.h"
#include "base/vector.h"

typedef struct {
    int width, height;
} Size;

typedef struct {
    int numerator, denominator;
} Rate;

typedef struct {
    Size size;
    Rate fps;
    const char *encoder, *pixel_format;
    double crf;
} OutputSettings;

typedef enum { BLUR_OFF, BLUR_FAST, BLUR_MAX, BLUR_REFERENCE } BlurQuality;
typedef enum { SHUTTER_BOX, SHUTTER_TRIANGLE, SHUTTER_GAUSSIAN } ShutterShape;

typedef struct {
    BlurQuality quality;
    double shutter; // degrees; 360 is one frame
    ShutterShape shape;
    bool camera;
    int64_t samples;
    double tolerance;
} BlurSettings;

typedef enum { TONE_NONE, TONE_NEUTRAL } ToneCurve;
typedef enum { FILTER_BOX, FILTER_SOFT } PixelFilter;

typedef struct {
    double exposure; // stops
    ToneCurve tone_curve;
    PixelFilter pixel_filter;
    bool shadows, fog, stage, dither;
} LookSettings;

typedef enum { CAMERA_AUTO, CAMERA_GAME, CAMERA_FIXED, CAMERA_FOLLOW } CameraType;
#define CAMERA_TYPE_NAMES "auto|game|fixed|follow"
typedef enum { HEADING_AUTO, HEADING_FACING, HEADING_TRAVEL, HEADING_WORLD } Heading;

typedef struct {
    const char *entity; // or NULL, and then
    Vec3 point;
} Aim;

// A number that was left out and has no default is NAN, as is the x of such a vector.
typedef struct {
    CameraType type;
    const char *subject;
    double fov;
    Vec3 pos;
    Quat rot;
    Aim look_at;
    double distance, height, half_life, turn_half_life;
    Heading heading;
} CameraSettings;

typedef struct {
    double scale;
    int64_t seed; // SEED_RECORDED if left out
} ShakeSettings;

#define SEED_RECORDED INT64_MIN

typedef struct {
    double from, to, speed, duration;
    OutputSettings output;
    BlurSettings blur;
    LookSettings look;
    CameraSettings camera;
    ShakeSettings shake;
    json_t *document_key; // where the table puts keys that shape the shot, not a clip
} Settings;

extern const Field settings_table[];

// The one type of camera that a key of `camera` is for, or NULL if it is for all.
const char *camera_key_owner(const char *key);
// What holds before any layer is applied.
Settings settings_initial(void);
