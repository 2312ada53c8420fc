#include "audio/limiter.h"

#include <string.h>

#include "base/memory.h"
#include "base/vector.h"

// In blocks, which are milliseconds. The hold outlasts half a wave of 20 Hz, so that the gain does
// not follow a bass note's shape and distort it.
enum { ATTACK = 5, HOLD = 30, RELEASE = 200, KEPT_BLOCKS = 256 };
_Static_assert(KEPT_BLOCKS > RELEASE + HOLD + ATTACK + 4, "the ring holds all that a gain needs");

// Peaks between samples are found with a windowed sinc, at this many places between each two.
enum { PHASES = 3, HALF_TAPS = 8, TAPS = 2 * HALF_TAPS };

typedef struct {
    AudioSample samples[LIMITER_BLOCK_SAMPLES];
    double most_gain; // that keeps it under the ceiling; at most 1
} Block;

struct Limiter {
    LimiterSource *source;
    void *user;
    int64_t next_block;        // to be read
    Block blocks[KEPT_BLOCKS]; // a ring, by number
    double weights[PHASES][TAPS];
};

Limiter *limiter_create(LimiterSource *source, void *user) {
    Limiter *limiter = rt_alloc(1, sizeof *limiter);
    limiter->source = source;
    limiter->user = user;
    limiter->next_block = INT64_MIN;
    for (int phase = 0; phase < PHASES; phase++) {
        for (int tap = 0; tap < TAPS; tap++) {
            double angle = PI * (tap + 1 - HALF_TAPS - (phase + 1.0) / (PHASES + 1));
            limiter->weights[phase][tap] = sin(angle) / angle * (1 + cos(angle / HALF_TAPS)) / 2;
        }
    }
    return limiter;
}

void limiter_destroy(Limiter *limiter) {
    free(limiter);
}

static Block *block_at(Limiter *limiter, int64_t number) {
    return &limiter->blocks[(uint64_t)number % KEPT_BLOCKS];
}

static double loudness(double left, double right) {
    return fabs(left) > fabs(right) ? fabs(left) : fabs(right);
}

// The blocks on each side must have been read.
static double true_peak(Limiter *limiter, int64_t number) {
    AudioSample three[3 * LIMITER_BLOCK_SAMPLES];
    for (int64_t i = 0; i < 3; i++)
        memcpy(three + i * LIMITER_BLOCK_SAMPLES, block_at(limiter, number + i - 1)->samples,
               LIMITER_BLOCK_SAMPLES * sizeof *three);
    double peak = 0;
    for (int i = LIMITER_BLOCK_SAMPLES; i < 2 * LIMITER_BLOCK_SAMPLES; i++) {
        peak = fmax(peak, loudness(three[i].left, three[i].right));
        const AudioSample *taps = three + i + 1 - HALF_TAPS;
        for (int phase = 0; phase < PHASES; phase++) {
            double left = 0, right = 0;
            for (int tap = 0; tap < TAPS; tap++) {
                left += limiter->weights[phase][tap] * taps[tap].left;
                right += limiter->weights[phase][tap] * taps[tap].right;
            }
            peak = fmax(peak, loudness(left, right));
        }
    }
    return peak;
}

static void read_block(Limiter *limiter, int64_t number) {
    Block *block = block_at(limiter, number);
    *block = (Block){.most_gain = 1};
    if (number >= 0)
        limiter->source(limiter->user, number * LIMITER_BLOCK_SAMPLES, block->samples);
    for (AudioSample *sample = block->samples; sample < block->samples + LIMITER_BLOCK_SAMPLES;
         sample++) {
        if (!isfinite(sample->left) || !isfinite(sample->right)) // as a damaged file may hold
            *sample = (AudioSample){0};
    }
    double peak = true_peak(limiter, number - 1);
    block_at(limiter, number - 1)->most_gain = peak > LIMITER_CEILING ? LIMITER_CEILING / peak : 1;
}

// Reads what is missing for the gains at both ends of a block.
static void read_around(Limiter *limiter, int64_t number) {
    int64_t earliest = number - HOLD - RELEASE - 2;
    if (limiter->next_block < earliest)
        limiter->next_block = earliest;
    for (; limiter->next_block <= number + ATTACK + 1; limiter->next_block++)
        read_block(limiter, limiter->next_block);
}

// The gain where a block starts. It is low enough for that block and for the one before.
static double gain_at(Limiter *limiter, int64_t number) {
    double gain = 1;
    for (int offset = -HOLD - RELEASE; offset < ATTACK; offset++) {
        double most = block_at(limiter, number + offset)->most_gain;
        if (most >= gain)
            continue;
        double eased = offset > 0 ? (double)offset / ATTACK : fmax(-offset - HOLD, 0) / RELEASE;
        gain = fmin(gain, most + (1 - most) * smooth_step(eased));
    }
    return gain;
}

void limiter_read(Limiter *limiter, int64_t first, AudioSample *samples, size_t count) {
    for (size_t done = 0; done < count;) {
        int64_t sample = first + (int64_t)done, number = sample / LIMITER_BLOCK_SAMPLES;
        read_around(limiter, number);
        double from = gain_at(limiter, number), to = gain_at(limiter, number + 1);
        const AudioSample *own = block_at(limiter, number)->samples;
        for (int i = (int)(sample % LIMITER_BLOCK_SAMPLES);
             i < LIMITER_BLOCK_SAMPLES && done < count; i++) {
            double gain = from + (to - from) * i / LIMITER_BLOCK_SAMPLES;
            samples[done++] = (AudioSample){.left = (float)(own[i].left * gain),
                                            .right = (float)(own[i].right * gain)};
        }
    }
}
