// Starts a video encoder.
#pragma once

#include <libavcodec/avcodec.h>

#include "media/output_format.h"

// `options` are the user's own, each KEY=VALUE, up to a NULL; or NULL. One that the encoder lacks
// is an error. NULL on failure.
AVCodecContext *video_codec_open(const OutputFormat *format, const OutputSettings *output,
                                 const char *const *options, bool has_global_header,
                                 Report *report);
// That its frames must be in, before they go to any hardware.
enum AVPixelFormat video_codec_pixel_format(const AVCodecContext *codec);
