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
