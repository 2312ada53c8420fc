// A small subtractive synthesiser, for the sounds of things that were recorded without any.
//
// It needs only ISO C and exact arithmetic, so the example games use it too, and a patch gives the
// same bytes on every system.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    WAVEFORM_NONE,
    WAVEFORM_SINE,
    WAVEFORM_SAW,        // low-passed at `cutoff_hertz`
    WAVEFORM_LOW_NOISE,  // low-passed at `hertz`
    WAVEFORM_BAND_NOISE, // band-passed round `hertz`
} Waveform;

// Members that are left at zero have no effect.
typedef struct {
    Waveform waveform;
    double gain; // of its peak, relative to the other layers
    double hertz;
    double end_hertz, glide_seconds; // it approaches the first, with the second as time constant
    double cutoff_hertz;
    double resonance; // the filter's Q
    double start_seconds, attack_seconds;
    double decay_seconds;                // the time constant of its fall
    double tremolo_hertz, tremolo_depth; // the second is from 0 to 1
} SynthLayer;

enum { MAX_SYNTH_LAYERS = 5 };

// A loop is seamless if each of its frequencies has a whole number of cycles in its length.
typedef struct {
    double seconds;
    bool is_loop;
    double drive; // soft clipping; 1 is slight
    SynthLayer layers[MAX_SYNTH_LAYERS];
} SynthPatch;

// Returns a mono WAV file for free(), or NULL when memory runs out.
uint8_t *synthesize_wav(const SynthPatch *patch, size_t *size);
