// Chooses the mip level that plays at no more than its own rate, and interpolates in it.
#include "dsp/resampler.h"

#include <assert.h>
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

// The sum of the result's elements is the sample at that position.
static inline Float4 weigh_taps(const Resampler *resampler, const float *channel,
                                int64_t position) {
    const float *samples = channel + (position >> FRACTION_BITS);
    const float *weights = resampler->weights[(uint32_t)position >> (FRACTION_BITS - PHASE_BITS)];
    return (multiply_four(samples, weights) + multiply_four(samples + 4, weights + 4)) +
           (multiply_four(samples + 8, weights + 8) + multiply_four(samples + 12, weights + 12));
}

static inline Float4 add_pairs(Float4 a, Float4 b) {
    return (Float4){a[0], a[2], b[0], b[2]} + (Float4){a[1], a[3], b[1], b[3]};
}

// The samples at four positions, each of which must be within the sound.
static inline Float4 interpolate_four(const Resampler *resampler, const float *channel,
                                      const int64_t positions[4]) {
    return add_pairs(add_pairs(weigh_taps(resampler, channel, positions[0]),
                               weigh_taps(resampler, channel, positions[1])),
                     add_pairs(weigh_taps(resampler, channel, positions[2]),
                               weigh_taps(resampler, channel, positions[3])));
}

// Brings positions within a sound that ends at `end`. Returns 1 for each that is to be heard, and
// otherwise 0.
static Float4 wrap_positions(int64_t positions[4], int64_t end, bool is_loop) {
    Float4 presence = {1, 1, 1, 1};
    for (int i = 0; i < 4; i++) {
        if ((uint64_t)positions[i] < (uint64_t)end)
            continue;
        positions[i] = is_loop ? (positions[i] % end + end) % end : 0;
        presence[i] = is_loop;
    }
    return presence;
}

static inline void add_four(AudioSample *samples, Float4 left, Float4 right) {
    Float4 pairs[2];
    memcpy(pairs, samples, sizeof pairs);
    pairs[0] += (Float4){left[0], right[0], left[1], right[1]};
    pairs[1] += (Float4){left[2], right[2], left[3], right[3]};
    memcpy(samples, pairs, sizeof pairs);
}

// `first` and `step` are in the level's samples.
static void add_from_level(const Resampler *resampler, const SoundLevel *level, bool is_loop,
                           double first, double step, const PlaybackSegment *segment,
                           AudioSample *samples, int count) {
    // Positions count from where the last tap first touches the sound. The half rounds the phase.
    const int lead = is_loop ? 0 : TAP_COUNT / 2;
    const int64_t end = (int64_t)(level->length + 2 * (size_t)lead) << FRACTION_BITS;
    const int64_t fixed_step = llround(step * FIXED_POINT_ONE);
    int64_t position = llround((first + lead + 0.5 / PHASE_COUNT) * FIXED_POINT_ONE);
    const size_t first_tap = (size_t)(SOUND_PADDING_SAMPLES - lead - (TAP_COUNT / 2 - 1));
    const float *left = level->channels[0] + first_tap;
    const float *right = level->channels[1] ? level->channels[1] + first_tap : NULL;
    const float left_gain = (float)segment->start.gains[0],
                right_gain = (float)segment->start.gains[1];
    const float left_step = (float)((segment->end.gains[0] - segment->start.gains[0]) / count);
    const float right_step = (float)((segment->end.gains[1] - segment->start.gains[1]) / count);
    Float4 indices = {0, 1, 2, 3};
    for (int i = 0; i < count; i += 4) {
        int64_t positions[] = {position, position + fixed_step, position + 2 * fixed_step,
                               position + 3 * fixed_step};
        Float4 presence = {1, 1, 1, 1};
        if ((uint64_t)positions[0] >= (uint64_t)end || (uint64_t)positions[3] >= (uint64_t)end)
            presence = wrap_positions(positions, end, is_loop);
        const Float4 values = interpolate_four(resampler, left, positions);
        add_four(samples + i, presence * (left_gain + left_step * indices) * values,
                 presence * (right_gain + right_step * indices) *
                     (right ? interpolate_four(resampler, right, positions) : values));
        position = (is_loop ? positions[0] : position) + 4 * fixed_step;
        indices += 4;
    }
}

void resampler_add(const Resampler *resampler, SoundBuffer *buffer, const PlaybackSegment *segment,
                   AudioSample *samples, int count) {
    assert(count % 4 == 0);
    const double length_seconds = sound_buffer_seconds(buffer);
    const double start = segment->start.seconds, end = segment->end.seconds;
    const double margin_seconds = (double)TAP_COUNT / AUDIO_SAMPLE_RATE;
    if (!buffer->is_loop &&
        (fmax(start, end) < -margin_seconds || fmin(start, end) > length_seconds + margin_seconds))
        return;
    const double rate = fabs(end - start) * AUDIO_SAMPLE_RATE / count;
    const double needed_level =
        ceil(MIP_LEVELS_PER_OCTAVE * log2(fmax(rate / MAX_STEP_IN_LEVEL, 1)));
    if (!(needed_level < SOUND_LEVEL_COUNT) || !isfinite(rate) || !buffer->channel_count)
        return;
    const SoundLevel *level =
        sound_buffer_level(buffer, MAX((int)needed_level, segment->min_level));
    const double samples_per_second = (double)level->length / length_seconds;
    const double first_seconds = buffer->is_loop ? fmod(start, length_seconds) : start;
    add_from_level(resampler, level, buffer->is_loop, first_seconds * samples_per_second,
                   (end - start) * samples_per_second / count, segment, samples, count);
}
