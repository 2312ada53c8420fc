// The one format in which Retake handles sound: stereo floats at 48 kHz.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "io/setting_values.h"

enum { AUDIO_SAMPLE_RATE = 48000, AUDIO_CHANNEL_COUNT = 2 };

// Both channels at one instant. Full scale is from -1 to 1.
typedef struct {
    float left, right;
} AudioSample;

// The index of the sample that is nearest to the start of a film's frame.
static inline int64_t audio_first_sample_of_frame(int64_t frame, FrameRate fps) {
    return (frame * AUDIO_SAMPLE_RATE * fps.denominator + fps.numerator / 2) / fps.numerator;
}

// At some frame rates, this differs by one from frame to frame.
static inline size_t audio_sample_count_of_frame(int64_t frame, FrameRate fps) {
    return (size_t)(audio_first_sample_of_frame(frame + 1, fps) -
                    audio_first_sample_of_frame(frame, fps));
}
