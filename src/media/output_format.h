// From a file's name and the settings to a container, an encoder and a pixel format.
#pragma once

#include "shot/settings.h"

typedef struct {
    const char *extension;
    const char *muxer;         // NULL for pictures
    const char *default_codec; // the usual one
    const char *audio_encoder; // its encoder; NULL if it can have none
    // A part's sound is lossless, so that the joined film's is encoded once. NULL if there are no
    // parts.
    const char *part_muxer, *part_audio_encoder;
} Container;

// Whether it is one whose codec and quality are the user's to choose: no picture, and no GIF.
static inline bool container_is_video(const Container *container) {
    return container->audio_encoder != NULL;
}

const Container *container_for_path(const char *path); // or NULL

typedef struct {
    const Container *container;
    const char *encoder;
    const char *pixel_format; // NULL for the encoder's own nearest
    int bits;
    const char *default_options; // its defaults, as KEY=VALUE,KEY=VALUE
    double crf;                  // NAN if it takes none
    PixelEncoding input_pixels;  // that it is to be given
} OutputFormat;

// Fails if the name and the settings make no sense together, whatever is installed.
bool output_format_choose(OutputFormat *format, const char *path, const OutputSettings *output,
                          int64_t frame_count, Report *report);
// Whether a file of that name, which must have a container, can hold what is encoded already.
bool container_check_codec(const char *path, const char *codec, bool has_alpha, Report *report);
