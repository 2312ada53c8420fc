// Renders a patch layer by layer: an oscillator or noise, a state-variable filter and an envelope.
#include "dsp/synthesizer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SYNTH_SAMPLE_RATE = 24000, WAV_HEADER_SIZE = 44 };

static const double STEP_SECONDS = 1.0 / SYNTH_SAMPLE_RATE;
static const double HALF_TURN = 3.141592653589793;
static const double FLAT_RESONANCE = 0.707;
static const double PEAK_LEVEL = 0.8;
static const double END_FADE_SECONDS = 0.03;

// Of an angle in turns, by its series.
static double sine_of_turns(double turns) {
    const double triangle = fabs(4 * (turns + 0.75 - floor(turns + 0.75)) - 2) - 1;
    const double x = triangle * HALF_TURN / 2;
    const double square = x * x;
    return x * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))));
}

// The step is rounded over a sample on each side, which removes most of its aliasing.
static double saw_wave(double phase, double phase_step) {
    const double after = 1 - phase / phase_step;
    const double before = 1 - (1 - phase) / phase_step;
    return 2 * phase - 1 + (after > 0 ? after * after : 0) - (before > 0 ? before * before : 0);
}

static double white_noise(uint32_t index) {
    uint32_t hash = index * 0x9e3779b1U;
    hash = (hash ^ hash >> 15) * 0x85ebca77U;
    hash = (hash ^ hash >> 13) * 0xc2b2ae3dU;
    return (hash ^ hash >> 16) / 2147483648.0 - 1;
}

typedef struct {
    double band_state, low_state;
    double band, low; // the latest outputs
} StateVariableFilter;

static void filter_sample(StateVariableFilter *filter, double input, double hertz,
                          double resonance) {
    const double turns = fmin(hertz * STEP_SECONDS, 0.45) / 2;
    const double tangent = sine_of_turns(turns) / sine_of_turns(turns + 0.25);
    const double damping = 1 / (resonance > 0 ? resonance : FLAT_RESONANCE);
    filter->band = (filter->band_state + tangent * (input - filter->low_state)) /
                   (1 + tangent * (tangent + damping));
    filter->low = filter->low_state + tangent * filter->band;
    filter->band_state = 2 * filter->band - filter->band_state;
    filter->low_state = 2 * filter->low - filter->low_state;
}

typedef struct {
    double phase; // from 0 to 1
    double hertz;
    double level;
    StateVariableFilter filter;
} LayerState;

static double next_wave_sample(const SynthLayer *layer, LayerState *state, uint32_t noise_index) {
    state->phase += state->hertz * STEP_SECONDS;
    state->phase -= floor(state->phase);
    if (layer->waveform == WAVEFORM_SINE)
        return sine_of_turns(state->phase);
    if (layer->waveform == WAVEFORM_SAW)
        filter_sample(&state->filter, saw_wave(state->phase, state->hertz * STEP_SECONDS),
                      layer->cutoff_hertz, layer->resonance);
    else
        filter_sample(&state->filter, white_noise(noise_index), state->hertz, layer->resonance);
    return layer->waveform == WAVEFORM_BAND_NOISE ? state->filter.band : state->filter.low;
}

// A loop is rendered twice over, so that its filter starts in the state that it ends in.
static void render_layer(const SynthPatch *patch, size_t index, double *samples, size_t count) {
    const SynthLayer *layer = &patch->layers[index];
    const size_t first = (size_t)(layer->start_seconds * SYNTH_SAMPLE_RATE);
    LayerState state = {.hertz = layer->hertz, .level = 1};
    memset(samples, 0, count * sizeof *samples);
    for (size_t i = first; i < (patch->is_loop ? 2 * count : count); i++) {
        const double seconds = (double)(i - first) * STEP_SECONDS;
        const double attack = seconds < layer->attack_seconds ? seconds / layer->attack_seconds : 1;
        const double trough = 0.5 - 0.5 * sine_of_turns(seconds * layer->tremolo_hertz);
        const size_t at = i < count ? i : i - count;
        const double wave = next_wave_sample(layer, &state, (uint32_t)(index * count + at));
        samples[at] = wave * attack * state.level * (1 - layer->tremolo_depth * trough);
        if (layer->decay_seconds > 0 && attack == 1)
            state.level -= state.level * STEP_SECONDS / layer->decay_seconds;
        if (layer->glide_seconds > 0)
            state.hertz += (layer->end_hertz - state.hertz) * STEP_SECONDS / layer->glide_seconds;
    }
}

static void scale_to_peak(double *samples, size_t count, double level) {
    double peak = 1e-9;
    for (size_t i = 0; i < count; i++)
        peak = fmax(peak, fabs(samples[i]));
    for (size_t i = 0; i < count; i++)
        samples[i] *= level / peak;
}

// `scratch` is as long as `samples`, which are silent.
static void render_patch(const SynthPatch *patch, double *samples, double *scratch, size_t count) {
    for (size_t index = 0; index < MAX_SYNTH_LAYERS && patch->layers[index].waveform; index++) {
        render_layer(patch, index, scratch, count);
        scale_to_peak(scratch, count, patch->layers[index].gain);
        for (size_t i = 0; i < count; i++)
            samples[i] += scratch[i];
    }
    scale_to_peak(samples, count, 1);
    for (size_t i = 0; i < count; i++) {
        const double driven = patch->drive * samples[i];
        samples[i] /= sqrt(1 + driven * driven);
        if (!patch->is_loop)
            samples[i] *= fmin((double)(count - i) * STEP_SECONDS / END_FADE_SECONDS, 1);
    }
    scale_to_peak(samples, count, PEAK_LEVEL);
}

static uint8_t *put_little_endian(uint8_t *at, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static uint8_t *put_tag(uint8_t *at, const char *tag) {
    while (*tag)
        *at++ = (uint8_t)*tag++;
    return at;
}

static void write_wav(uint8_t *at, const double *samples, size_t count) {
    const uint32_t data_size = (uint32_t)(2 * count);
    at = put_little_endian(put_tag(at, "RIFF"), WAV_HEADER_SIZE - 8 + data_size, 4);
    at = put_little_endian(put_tag(at, "WAVEfmt "), 16, 4);
    at = put_little_endian(at, 1, 2); // PCM
    at = put_little_endian(at, 1, 2); // channels
    at = put_little_endian(at, SYNTH_SAMPLE_RATE, 4);
    at = put_little_endian(at, 2 * SYNTH_SAMPLE_RATE, 4); // bytes a second
    at = put_little_endian(at, 2, 2);                     // bytes a sample
    at = put_little_endian(at, 16, 2);                    // bits a sample
    at = put_little_endian(put_tag(at, "data"), data_size, 4);
    for (size_t i = 0; i < count; i++)
        at = put_little_endian(at, (uint32_t)(int32_t)floor(samples[i] * INT16_MAX + 0.5), 2);
}

uint8_t *synthesize_wav(const SynthPatch *patch, size_t *size) {
    const size_t count = (size_t)floor(patch->seconds * SYNTH_SAMPLE_RATE + 0.5);
    *size = WAV_HEADER_SIZE + 2 * count;
    double *samples = calloc(2 * count, sizeof *samples);
    uint8_t *file = samples ? malloc(*size) : NULL;
    if (file) {
        render_patch(patch, samples, samples + count, count);
        write_wav(file, samples, count);
    }
    free(samples);
    return file;
}
