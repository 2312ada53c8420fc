// Finds each block's true peak, and eases the gain down before a loud block and up after it.
#include "audio/limiter.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/vector.h"

// -2 dB, for peaks between samples too. The headroom is for what AAC and Opus add to a peak.
static const double CEILING = 0.794;

// The hold outlasts half a wave of 20 Hz, so that the gain does not follow the shape of a bass note
// and distort it.
enum { ATTACK_BLOCKS = 5, HOLD_BLOCKS = 30, RELEASE_BLOCKS = 200, RING_BLOCKS = 256 };
_Static_assert(RING_BLOCKS > RELEASE_BLOCKS + HOLD_BLOCKS + ATTACK_BLOCKS + 4,
               "the ring holds all the blocks that a gain depends on");

// Peaks between samples are found with a Hann-windowed sinc filter, at PHASE_COUNT points between
// each two samples.
enum { PHASE_COUNT = 3, FILTER_RADIUS = 8, TAP_COUNT = 2 * FILTER_RADIUS };

typedef struct {
    AudioSample samples[LIMITER_BLOCK_SAMPLES];
    double max_gain; // that keeps the block under the ceiling; at most 1
} LimiterBlock;

struct Limiter {
    LimiterSource *source;
    void *user;
    int64_t next_block;  // the index of the next one to read from the source
    int64_t first_block; // of the unbroken run that has been read
    LimiterBlock ring[RING_BLOCKS];
    double filter_weights[PHASE_COUNT][TAP_COUNT];
};

Limiter *limiter_create(LimiterSource *source, void *user) {
    Limiter *limiter = rt_alloc(1, sizeof *limiter);
    limiter->source = source;
    limiter->user = user;
    limiter->next_block = INT64_MIN;
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        for (int tap = 0; tap < TAP_COUNT; tap++) {
            // This is pi times the tap's distance, in samples, from the point between samples. That
            // point is never on a sample, so the angle is never 0.
            const double angle = PI * (tap + 1 - FILTER_RADIUS - (phase + 1.0) / (PHASE_COUNT + 1));
            limiter->filter_weights[phase][tap] =
                sin(angle) / angle * (1 + cos(angle / FILTER_RADIUS)) / 2;
        }
    }
    return limiter;
}

void limiter_destroy(Limiter *limiter) {
    free(limiter);
}

// `index` may be negative, for the silence before the film.
static LimiterBlock *block_at(Limiter *limiter, int64_t index) {
    return &limiter->ring[(uint64_t)index % RING_BLOCKS];
}

static double larger_magnitude(double a, double b) {
    return fabs(a) > fabs(b) ? fabs(a) : fabs(b);
}

// The peak of a block, between its samples too. The blocks on each side must have been read.
static double true_peak(Limiter *limiter, int64_t index) {
    AudioSample window[3 * LIMITER_BLOCK_SAMPLES]; // the block, between its two neighbours
    for (int64_t i = 0; i < 3; i++)
        memcpy(window + i * LIMITER_BLOCK_SAMPLES, block_at(limiter, index + i - 1)->samples,
               LIMITER_BLOCK_SAMPLES * sizeof *window);
    double peak = 0;
    for (int i = LIMITER_BLOCK_SAMPLES; i < 2 * LIMITER_BLOCK_SAMPLES; i++) {
        peak = larger_magnitude(peak, larger_magnitude(window[i].left, window[i].right));
        const AudioSample *taps = window + i + 1 - FILTER_RADIUS;
        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            double left = 0;
            double right = 0;
            for (int tap = 0; tap < TAP_COUNT; tap++) {
                left += limiter->filter_weights[phase][tap] * taps[tap].left;
                right += limiter->filter_weights[phase][tap] * taps[tap].right;
            }
            peak = larger_magnitude(peak, larger_magnitude(left, right));
        }
    }
    return peak;
}

// Also measures the previous block, whose neighbours are then both known.
static void read_block(Limiter *limiter, int64_t index) {
    LimiterBlock *block = block_at(limiter, index);
    *block = (LimiterBlock){.max_gain = 1};
    if (index >= 0)
        limiter->source(limiter->user, index * LIMITER_BLOCK_SAMPLES, block->samples);
    // A damaged file may hold samples that are not finite.
    for (int i = 0; i < LIMITER_BLOCK_SAMPLES; i++) {
        if (!isfinite(block->samples[i].left) || !isfinite(block->samples[i].right))
            block->samples[i] = (AudioSample){0};
    }
    const double peak = true_peak(limiter, index - 1);
    block_at(limiter, index - 1)->max_gain = peak > CEILING ? CEILING / peak : 1;
}

// Reads the blocks that are still missing for the gains at both ends of a block.
static void read_blocks_around(Limiter *limiter, int64_t index) {
    const int64_t first_needed = index - HOLD_BLOCKS - RELEASE_BLOCKS - 2;
    const int64_t last_needed = index + ATTACK_BLOCKS + 1;
    if (first_needed > limiter->next_block || first_needed < limiter->first_block ||
        first_needed < limiter->next_block - RING_BLOCKS) {
        limiter->first_block = first_needed;
        limiter->next_block = first_needed;
    }
    while (limiter->next_block <= last_needed) {
        read_block(limiter, limiter->next_block);
        limiter->next_block++;
    }
}

// The gain is low enough for this block and for the one before it.
static double gain_at_block_start(Limiter *limiter, int64_t index) {
    double gain = 1;
    for (int offset = -HOLD_BLOCKS - RELEASE_BLOCKS; offset < ATTACK_BLOCKS; offset++) {
        const double max_gain = block_at(limiter, index + offset)->max_gain;
        if (max_gain >= gain)
            continue;
        // 0 where that block's limit holds in full, and 1 where it has no effect.
        const double distance = offset > 0 ? (double)offset / ATTACK_BLOCKS
                                           : fmax(-offset - HOLD_BLOCKS, 0) / RELEASE_BLOCKS;
        gain = fmin(gain, max_gain + (1 - max_gain) * smooth_step(distance));
    }
    return gain;
}

// Reads up to `max_count` samples, but not past the end of a block. Returns how many.
static size_t read_within_block(Limiter *limiter, int64_t first_sample, AudioSample *samples,
                                size_t max_count) {
    const int64_t index = first_sample / LIMITER_BLOCK_SAMPLES;
    read_blocks_around(limiter, index);
    const double start_gain = gain_at_block_start(limiter, index);
    const double end_gain = gain_at_block_start(limiter, index + 1);
    const AudioSample *input = block_at(limiter, index)->samples;
    size_t count = 0;
    for (int i = (int)(first_sample % LIMITER_BLOCK_SAMPLES);
         i < LIMITER_BLOCK_SAMPLES && count < max_count; i++) {
        const double gain = start_gain + (end_gain - start_gain) * i / LIMITER_BLOCK_SAMPLES;
        samples[count] = (AudioSample){.left = (float)(input[i].left * gain),
                                       .right = (float)(input[i].right * gain)};
        count++;
    }
    return count;
}

void limiter_read(Limiter *limiter, int64_t first_sample, AudioSample *samples, size_t count) {
    assert(first_sample >= 0);
    size_t done = 0;
    while (done < count)
        done +=
            read_within_block(limiter, first_sample + (int64_t)done, samples + done, count - done);
}
