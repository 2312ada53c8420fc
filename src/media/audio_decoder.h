// Sound as Retake mixes it, and the files that it comes from.
#pragma once

#include <stdint.h>

#include "base/report.h"
#include "io/setting_values.h"

enum { AUDIO_SAMPLE_RATE = 48000 };

typedef struct {
    float left, right;
} AudioSample; // one sample

// The first sample of a film's frame.
static inline int64_t audio_first_sample_of_frame(int64_t frame, FrameRate fps) {
    return (frame * AUDIO_SAMPLE_RATE * fps.denominator + fps.numerator / 2) / fps.numerator;
}

typedef struct AudioDecoder AudioDecoder;

AudioDecoder *audio_decoder_open(const char *path, Report *report);
// Gives the next samples, as many as are asked for until it ends.
size_t audio_decoder_read(AudioDecoder *file, AudioSample *samples, size_t count);
void audio_decoder_destroy(AudioDecoder *file);
