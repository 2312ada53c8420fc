// Configures and opens one of FFmpeg's video encoders.
#pragma once

#include <libavcodec/avcodec.h>

#include "media/output_format.h"

// Release the result with avcodec_free_context. `user_options` is NULL, or a list of KEY=VALUE that
// ends with NULL. An option that the encoder lacks is an error. `picture_thread_count` is how many
// pictures are encoded at once; a video ignores it.
AVCodecContext *video_codec_open(const OutputFormat *format, const OutputSettings *output,
                                 const char *const *user_options, int picture_thread_count,
                                 bool needs_global_header, Report *report);
// The pixel format of the codec's frames in main memory, before any upload to hardware.
enum AVPixelFormat video_codec_pixel_format(const AVCodecContext *codec);
