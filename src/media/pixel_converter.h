// Pixels as they are drawn, to frames as an encoder takes them.
#pragma once

#include <libavcodec/avcodec.h>

#include "shot/settings.h"

typedef struct PixelConverter PixelConverter;

PixelConverter *pixel_converter_create(const AVCodecContext *codec, PixelEncoding pixels,
                                       int64_t frame_count, Report *report);
void pixel_converter_destroy(PixelConverter *converter);
// NULL says that there are no more. `pixels` is read a little past its end.
bool pixel_converter_send(PixelConverter *converter, const uint8_t *pixels, int64_t time,
                          Report *report);
// The next frame, valid until either is called again; or NULL. A palette's come only once it is
// known.
AVFrame *pixel_converter_receive(PixelConverter *converter);
