// Sound as Retake mixes it, and the files that it comes from.
#pragma once

#include <stdint.h>

#include "base/report.h"
#include "shot/readers.h"

enum { SOUND_RATE = 48000 };

typedef struct {
    float left, right;
} Sound; // one sample

// The first sample of a film's frame.
static inline int64_t sample_of_frame(int64_t frame, Rate fps) {
    return (frame * SOUND_RATE * fps.denominator + fps.numerator / 2) / fps.numerator;
}

typedef struct SoundFile SoundFile;

SoundFile *sound_open(const char *path, Report *report);
// Gives the next samples, as many as are asked for until it ends.
size_t sound_read(SoundFile *file, Sound *samples, size_t count);
void sound_close(SoundFile *file);
