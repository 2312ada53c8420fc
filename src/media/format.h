// From a file's name and the settings to a container, an encoder and a pixel format.
#pragma once

#include "shot/settings.h"

typedef struct {
    const char *extension;
    const char *muxer; // NULL for pictures
    const char *codec; // the usual one
    const char *sound; // its encoder; NULL if it can have none
    // A part's sound is lossless, so that the joined film's is encoded once. NULL if there are no
    // parts.
    const char *part_muxer, *part_sound;
} Container;

// Whether it is one whose codec and quality are the user's to choose: no picture, and no GIF.
static inline bool container_is_video(const Container *container) {
    return container->sound != NULL;
}

const Container *container_for(const char *path); // or NULL

typedef struct {
    const Container *container;
    const char *encoder;
    const char *pixel_format; // NULL for the encoder's own nearest
    int bits;
    const char *options; // its defaults, as KEY=VALUE,KEY=VALUE
    double crf;          // NAN if it takes none
    PixelKind pixels;    // that it is to be given
} Format;

// Fails if the name and the settings make no sense together, whatever is installed.
bool format_choose(Format *format, const char *path, const OutputSettings *output,
                   int64_t frame_count, Report *report);
// Whether a file of that name, which must have a container, can hold what is encoded already.
bool format_check_holds(const char *path, const char *codec, bool has_alpha, Report *report);
