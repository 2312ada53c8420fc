// Chooses the mip level that plays at no more than its own rate, and interpolates in it.
#include "dsp/resampler.h"

#include <glib.h>
#include <string.h>

#include "base/memory.h"
#include "dsp/sinc.h"

enum { TAP_COUNT = 16, PHASE_BITS = 10, PHASE_COUNT = 1 << PHASE_BITS };
_Static_assert((int)TAP_COUNT <= (int)SOUND_PADDING_SAMPLES, "the taps stay within the padding");

// Positions are in fixed point, with this many bits below the whole samples.
enum { FRACTION_BITS = 32 };
static const double FIXED_POINT_ONE = 4294967296.0;

// Up to this many samples a sample, whatever aliases stays above 21 kHz.
static const double MAX_STEP_IN_LEVEL = 1.12;

typedef float Float4 __attribute__((vector_size(4 * sizeof(float))));

struct Resampler {
    float weights[PHASE_COUNT][TAP_COUNT];
};

Resampler *resampler_create(void) {
    Resampler *resampler = rt_alloc(1, sizeof *resampler);
    const int taps_before = TAP_COUNT / 2 - 1;
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        double weights[TAP_COUNT];
        double sum = 0;
        for (int tap = 0; tap < TAP_COUNT; tap++) {
            weights[tap] = windowed_sinc(tap - taps_before - (double)phase / PHASE_COUNT, 0.5,
                                         TAP_COUNT / 2.0);
            sum += weights[tap];
        }
        for (int tap = 0; tap < TAP_COUNT; tap++)
            resampler->weights[phase][tap] = (float)(weights[tap] / sum);
    }
    return resampler;
}

void resampler_destroy(Resampler *resampler) {
    free(resampler);
}

static inline Float4 multiply_four(const float *samples, const float *weights) {
    Float4 a, b;
    memcpy(&a, samples, sizeof a);
    memcpy(&b, weights, sizeof b);
    return a * b;
}

static inline float convolve(const float *samples, const float *weights) {
    const Float4 sum =
        (multiply_four(samples, weights) + multiply_four(samples + 4, weights + 4)) +
        (multiply_four(samples + 8, weights + 8) + multiply_four(samples + 12, weights + 12));
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

// `first` and `step` are in the level's samples.
static void add_from_level(const Resampler *resampler, const SoundLevel *level, bool is_loop,
                           double first, double step, const PlaybackRun *run, AudioSample *samples,
                           int count) {
    // Positions count from where the last tap first touches the sound. The half rounds the phase.
    const int lead = is_loop ? 0 : TAP_COUNT / 2;
    const int64_t end = (int64_t)(level->length + 2 * (size_t)lead) << FRACTION_BITS;
    const int64_t fixed_step = llround(step * FIXED_POINT_ONE);
    int64_t position = llround((first + lead + 0.5 / PHASE_COUNT) * FIXED_POINT_ONE);
    const size_t first_tap = (size_t)(SOUND_PADDING_SAMPLES - lead - (TAP_COUNT / 2 - 1));
    const float *left = level->channels[0] + first_tap;
    const float *right = level->channels[1] ? level->channels[1] + first_tap : NULL;
    float left_gain = (float)run->start.gains[0], right_gain = (float)run->start.gains[1];
    const float left_step = (float)((run->end.gains[0] - run->start.gains[0]) / count);
    const float right_step = (float)((run->end.gains[1] - run->start.gains[1]) / count);
    for (int i = 0; i < count; i++) {
        if (is_loop && (uint64_t)position >= (uint64_t)end)
            position = (position % end + end) % end;
        if ((uint64_t)position < (uint64_t)end) {
            const int64_t index = position >> FRACTION_BITS;
            const float *weights =
                resampler->weights[(uint32_t)position >> (FRACTION_BITS - PHASE_BITS)];
            const float value = convolve(left + index, weights);
            samples[i].left += left_gain * value;
            samples[i].right += right_gain * (right ? convolve(right + index, weights) : value);
        }
        position += fixed_step;
        left_gain += left_step;
        right_gain += right_step;
    }
}

void resampler_add(const Resampler *resampler, SoundBuffer *buffer, const PlaybackRun *run,
                   AudioSample *samples, int count) {
    const double length_seconds = sound_buffer_seconds(buffer);
    const double start = run->start.seconds, end = run->end.seconds;
    const double margin_seconds = (double)TAP_COUNT / AUDIO_SAMPLE_RATE;
    if (!buffer->is_loop &&
        (fmax(start, end) < -margin_seconds || fmin(start, end) > length_seconds + margin_seconds))
        return;
    const double rate = fabs(end - start) * AUDIO_SAMPLE_RATE / count;
    const double needed_level =
        ceil(MIP_LEVELS_PER_OCTAVE * log2(fmax(rate / MAX_STEP_IN_LEVEL, 1)));
    if (!(needed_level < SOUND_LEVEL_COUNT) || !isfinite(rate) || !buffer->channel_count)
        return;
    const SoundLevel *level = sound_buffer_level(buffer, MAX((int)needed_level, run->min_level));
    const double samples_per_second = (double)level->length / length_seconds;
    const double first_seconds = buffer->is_loop ? fmod(start, length_seconds) : start;
    add_from_level(resampler, level, buffer->is_loop, first_seconds * samples_per_second,
                   (end - start) * samples_per_second / count, run, samples, count);
}
