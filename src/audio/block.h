// Sound is mixed in blocks of 20 ms. Block n starts at sample n * MIX_BLOCK_SAMPLES.
// Gains and positions in sounds are worked out where blocks meet, and change linearly between.
#pragma once

#include "av/audio_sample.h"

enum { MIX_BLOCKS_PER_SECOND = 50, MIX_BLOCK_SAMPLES = AUDIO_SAMPLE_RATE / MIX_BLOCKS_PER_SECOND };

static inline double block_film_time(int64_t block) {
    return (double)block / MIX_BLOCKS_PER_SECOND;
}

static inline double sample_film_time(int64_t block, int sample) {
    return (double)(block * MIX_BLOCK_SAMPLES + sample) / AUDIO_SAMPLE_RATE;
}
