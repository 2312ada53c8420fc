// Frames to a video file or to numbered pictures, through FFmpeg's libraries.
#pragma once

#include "shot/settings.h"

typedef struct Encoder Encoder;

// Whether the name and the settings make sense together, whatever is installed.
bool encoder_check_request(const char *path, const OutputSettings *output, int64_t frame_count,
                           Report *report);
// Finds every other problem that can be found before the first frame.
Encoder *encoder_open(const char *path, const OutputSettings *output, Report *report);
// `pixels` is sRGB, four bytes each, top row first. `frame` numbers a picture; a video always
// starts at time zero.
bool encoder_write(Encoder *encoder, const uint8_t *pixels, int64_t frame, Report *report);
// A video gets its name only if `keep`. Returns whether all is written. Accepts NULL.
bool encoder_close(Encoder *encoder, bool keep, Report *report);
