// Pixels as they are drawn, to frames as an encoder takes them.
#pragma once

#include <libavcodec/avcodec.h>

#include "shot/settings.h"

typedef struct Converter Converter;

Converter *converter_create(const AVCodecContext *codec, PixelKind pixels, int64_t frame_count,
                            Report *report);
void converter_destroy(Converter *converter);
// NULL says that there are no more. `pixels` is read a little past its end.
bool converter_put(Converter *converter, const uint8_t *pixels, int64_t time, Report *report);
// The next frame, valid until either is called again; or NULL. A palette's come only once it is
// known.
AVFrame *converter_get(Converter *converter);
