// A sound that is decoded into memory, with mip levels: copies at lower sample rates, from which
// it can be played faster without aliasing, or muffled.
#pragma once

#include "av/audio_decoder.h"

// Each level's rate is a third of an octave below that of the one before.
enum { MIP_LEVELS_PER_OCTAVE = 3, SOUND_LEVEL_COUNT = 31 };
// This many samples can be read before each level's start, and after its end.
enum { SOUND_PADDING_SAMPLES = 16 };

typedef struct {
    float *channels[AUDIO_CHANNEL_COUNT]; // each starts with its padding; NULL until it is built
    size_t length;                        // without the padding
} SoundLevel;

// All zeroes is a sound that could not be read.
typedef struct {
    int channel_count;
    bool is_loop; // its padding is its other end, and not silence
    SoundLevel levels[SOUND_LEVEL_COUNT];
} SoundBuffer;

typedef struct {
    bool is_loop;
    bool keeps_stereo; // otherwise its channels are averaged
    double max_seconds;
} SoundBufferOptions;

// Reads all of the decoder's sound, and destroys the decoder. Fails on one that is empty or too
// long.
bool sound_buffer_adopt_decoder(SoundBuffer *buffer, AudioDecoder *decoder,
                                SoundBufferOptions options, Report *report);
void sound_buffer_free(SoundBuffer *buffer);

static inline double sound_buffer_seconds(const SoundBuffer *buffer) {
    return (double)buffer->levels[0].length / AUDIO_SAMPLE_RATE;
}

// Builds the level when it is first asked for.
const SoundLevel *sound_buffer_level(SoundBuffer *buffer, int level);
