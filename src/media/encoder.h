// Frames to a video file or to numbered pictures, through FFmpeg's libraries.
#pragma once

#include "media/audio_decoder.h"
#include "media/film_part.h"
#include "media/output_format.h"

typedef struct Encoder Encoder;

typedef struct {
    const char *path;
    OutputFormat format;
    const OutputSettings *output;
    const char *const *codec_options; // as media/codec.h has them
    FilmPart part;
    // Gives the film's sound from a sample on, each call going on from the last; or NULL.
    void (*read_audio)(void *user, int64_t first, AudioSample *samples, size_t count);
    void *user;
} EncoderOptions;

// Finds every problem that can be found before the first frame.
Encoder *encoder_open(const EncoderOptions *delivery, Report *report);
// The part's frames come in order, as the format's kind of pixels, top row first.
bool encoder_write_frame(Encoder *encoder, const uint8_t *pixels, int64_t frame, Report *report);
// A video gets its name only if `keep`. Returns whether all is written. Accepts NULL.
bool encoder_close(Encoder *encoder, bool keep, Report *report);
