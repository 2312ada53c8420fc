// Converts the renderer's pixels into frames in the pixel format that a codec takes.
#pragma once

#include <libavcodec/avcodec.h>

#include "shot/settings.h"

typedef struct PixelConverter PixelConverter;

// `codec` must be open, and outlive the converter. `frame_count` is how many frames will be sent.
PixelConverter *pixel_converter_create(const AVCodecContext *codec, PixelEncoding input_encoding,
                                       int64_t frame_count, Report *report);
void pixel_converter_destroy(PixelConverter *converter);
// `pixels` must be followed by INPUT_PADDING_PIXELS more. Receive all frames before sending again.
bool pixel_converter_send(PixelConverter *converter, const uint8_t *pixels, int64_t time_stamp,
                          Report *report);
// Says that no more frames will be sent.
bool pixel_converter_flush(PixelConverter *converter, Report *report);
// The next converted frame, or NULL. It is valid until the converter is next used. Frames with a
// palette come only once the palette is known, which may be after the flush.
const AVFrame *pixel_converter_receive(PixelConverter *converter);
