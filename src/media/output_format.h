// Chooses a container, an encoder and a pixel format from an output's name and settings.
#pragma once

#include "shot/settings.h"

// A kind of output file. Muxers and encoders go by FFmpeg's names.
typedef struct {
    const char *extension;
    const char *muxer; // NULL for pictures, which are one image file a frame
    const char *default_codec;
    const char *audio_encoder; // NULL if it holds no sound
    // These two are for a part of a film, or NULL if it cannot be made in parts. A part's sound is
    // lossless, so that the joined film's sound is compressed only once.
    const char *part_muxer, *part_audio_encoder;
    bool holds_spherical_metadata;
} Container;

// False for pictures and for a GIF, whose codec and quality the user does not choose. They are also
// the only containers that hold no sound.
static inline bool container_is_video(const Container *container) {
    return container->audio_encoder != NULL;
}

// NULL if the extension is not known.
const Container *container_for_path(const char *path);
// Fails if the file at `path`, which must have a container, cannot hold a stream of that codec. A
// codec that Retake does not know passes.
bool container_check_codec(const char *path, const char *codec_name, bool has_alpha,
                           Report *report);

// swscale reads a little past the end of its input, so a buffer of input pixels has this many more.
enum { INPUT_PADDING_PIXELS = 64 };

typedef struct {
    const Container *container;
    const char *encoder;
    const char *pixel_format;    // NULL for the nearest that the encoder offers
    int bit_depth;               // of each channel
    const char *default_options; // for the encoder, as KEY=VALUE,KEY=VALUE; or NULL
    double default_crf;          // NAN if the encoder has no constant quality
    PixelEncoding input_pixels;  // in which the encoder must be given its frames
} OutputFormat;

// Fails if the name and the settings do not suit each other, whatever encoders are installed.
bool output_format_choose(OutputFormat *format, const char *path, const OutputSettings *output,
                          int64_t frame_count, Report *report);
