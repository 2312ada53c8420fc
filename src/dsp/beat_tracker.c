// Beat tracking by dynamic programming. The best chain of beats collects the strongest onsets, and
// pays for each change of period. It tends to the fastest pulse that the music has, so wherever
// every other beat turns out to be only an off-beat, those are dropped afterwards.
#include "dsp/beat_tracker.h"

#include <glib.h>

#include "base/statistics.h"
#include "base/vector.h"

// The search takes steps of two onset frames.
enum { FRAMES_PER_STEP = 2, STEPS_PER_SECOND = ONSET_FRAMES_PER_SECOND / FRAMES_PER_STEP };
enum { MIN_BEAT_COUNT = 4 };

static const double SLOWEST_BPM = 56, FASTEST_BPM = 192, HINT_TOLERANCE = 1.17;
static const float register_weights[REGISTER_COUNT] = {
    [REGISTER_LOW] = 1.5F, [REGISTER_MIDDLE] = 1, [REGISTER_HIGH] = 0.5F};

// Rewards and costs are in units of a strong onset.
static const double DRIFT_COST = 200; // for each squared logarithm of a ratio of periods
static const double JUMP_COST = 3.5;
enum { MAX_DRIFT_STEPS = 3 };
// A beat earns its onset's strength, less this many times what a random instant would have.
static const double CHANCE_WEIGHT = 1.3;
// A weaker onset does not place a beat, nor start or end the music's beats.
static const double MIN_ONSET_STRENGTH = 0.15;
// Periods that differ by more than this ratio belong to different sections.
static const double SECTION_RATIO = 1.1;

// A beat's mean reward is up to 0.22 in noise, and 0.3 to 0.6 in music with drums.
static const double MIN_CLEAR_REWARD = 0.27;

// ---- The strength of onsets

// The mean of the values within `radius` of `centre`.
static double local_mean(const float *values, size_t count, size_t centre, size_t radius) {
    const size_t first = centre > radius ? centre - radius : 0;
    const size_t end = MIN(centre + radius + 1, count);
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += values[i];
    return sum / (double)(end - first);
}

// For each frame, from 0 to 1: its flux over that of the strong onsets in the seconds around it.
static float *measure_strengths(const OnsetFrames *frames) {
    const size_t level_radius_seconds = 3;
    const double quietest_level = 0.2; // of the whole piece's, so that a pause stays empty
    const size_t second_count = frames->count / ONSET_FRAMES_PER_SECOND + 1;
    float *strengths = rt_alloc(frames->count, sizeof *strengths);
    float *peaks = rt_alloc(second_count, sizeof *peaks);
    for (size_t i = 0; i < frames->count; i++) {
        for (Register band = 0; band < REGISTER_COUNT; band++)
            strengths[i] += register_weights[band] * frames->items[i].flux[band];
        peaks[i / ONSET_FRAMES_PER_SECOND] = MAX(peaks[i / ONSET_FRAMES_PER_SECOND], strengths[i]);
    }
    const double floor_level =
        fmax(quietest_level * local_mean(peaks, second_count, 0, second_count), 0.5);
    for (size_t i = 0; i < frames->count; i++) {
        const double level =
            local_mean(peaks, second_count, i / ONSET_FRAMES_PER_SECOND, level_radius_seconds);
        strengths[i] = (float)fmin(strengths[i] / fmax(level, floor_level), 1);
    }
    free(peaks);
    return strengths;
}

// The frame with the strongest onset within `radius` frames of `centre`.
static size_t strongest_frame(const float *strengths, size_t count, size_t centre, size_t radius) {
    size_t best = MIN(centre, count - 1);
    for (size_t i = centre > radius ? centre - radius : 0; i <= centre + radius && i < count; i++) {
        if (strengths[i] > strengths[best])
            best = i;
    }
    return best;
}

// What a beat at each step would earn.
static float *measure_rewards(const float *strengths, size_t frame_count, size_t step_count) {
    const size_t chance_radius = 2 * (size_t)STEPS_PER_SECOND;
    float *nearby = rt_alloc(step_count, sizeof *nearby);
    for (size_t step = 0; step < step_count; step++) {
        const size_t frame = step * FRAMES_PER_STEP;
        nearby[step] = (strengths[strongest_frame(strengths, frame_count, frame, 1)] +
                        strengths[strongest_frame(strengths, frame_count, frame, 3)]) /
                       2;
    }
    float *rewards = rt_alloc(step_count, sizeof *rewards);
    for (size_t step = 0; step < step_count; step++)
        rewards[step] = (float)(nearby[step] - CHANCE_WEIGHT * local_mean(nearby, step_count, step,
                                                                          chance_radius));
    free(nearby);
    return rewards;
}

// ---- The search

// A state is a beat at a step, together with the period since the beat before.
typedef struct {
    int min_period, period_count; // in steps
    float *scores;                // of the best chain that ends in each state
    uint8_t *previous_periods;    // of that chain, counted from `min_period`
    uint8_t *best_periods;        // for each step, that of its best state
} BeatSearch;

static void score_state(const BeatSearch *search, size_t step, int index, float reward) {
    const int period = search->min_period + index;
    const size_t state = step * (size_t)search->period_count + (size_t)index;
    search->scores[state] = reward;
    if (step < (size_t)period) // a chain starts here
        return;
    const size_t previous_step = step - (size_t)period;
    const float *previous = search->scores + previous_step * (size_t)search->period_count;
    int best = search->best_periods[previous_step];
    double best_score = previous[best] - JUMP_COST;
    const int last = MIN(index + MAX_DRIFT_STEPS, search->period_count - 1);
    for (int other = MAX(index - MAX_DRIFT_STEPS, 0); other <= last; other++) {
        const double drift = (double)(other - index) / period;
        const double score = previous[other] - DRIFT_COST * drift * drift;
        if (score > best_score) {
            best = other;
            best_score = score;
        }
    }
    search->scores[state] += (float)best_score;
    search->previous_periods[state] = (uint8_t)best;
}

static float best_score_at(const BeatSearch *search, size_t step) {
    return search->scores[step * (size_t)search->period_count + search->best_periods[step]];
}

typedef struct {
    double seconds;
    double strength;             // of the onset there
    double flux[REGISTER_COUNT]; // of that onset
} TrackedBeat;

typedef ARRAY(TrackedBeat) TrackedBeats;

// The steps of the best chain that ends within a period of the music's end, the last first.
static void trace_back(const BeatSearch *search, size_t step_count, BeatTimes *steps) {
    const size_t max_period = (size_t)search->min_period + (size_t)search->period_count;
    size_t step = step_count - 1;
    for (size_t other = step_count > max_period ? step_count - max_period : 0; other < step_count;
         other++) {
        if (best_score_at(search, other) > best_score_at(search, step))
            step = other;
    }
    size_t index = search->best_periods[step];
    while (true) {
        PUSH(*steps, (double)step);
        const size_t period = (size_t)search->min_period + index;
        if (step < period)
            return;
        index = search->previous_periods[step * (size_t)search->period_count + index];
        step -= period;
    }
}

static BeatTimes find_best_chain(const float *rewards, size_t step_count, double min_bpm,
                                 double max_bpm) {
    BeatSearch search = {.min_period = (int)(60 * STEPS_PER_SECOND / max_bpm)};
    search.period_count = (int)ceil(60 * STEPS_PER_SECOND / min_bpm) - search.min_period + 1;
    search.scores = rt_alloc(step_count * (size_t)search.period_count, sizeof(float));
    search.previous_periods = rt_alloc(step_count, (size_t)search.period_count);
    search.best_periods = rt_alloc(step_count, 1);
    for (size_t step = 0; step < step_count; step++) {
        const float *scores = search.scores + step * (size_t)search.period_count;
        for (int index = 0; index < search.period_count; index++) {
            score_state(&search, step, index, rewards[step]);
            if (scores[index] > best_score_at(&search, step))
                search.best_periods[step] = (uint8_t)index;
        }
    }
    BeatTimes steps = {0};
    trace_back(&search, step_count, &steps);
    free(search.scores);
    free(search.previous_periods);
    free(search.best_periods);
    return steps;
}

// Moves each beat to the onset beside it, if there is one.
static TrackedBeats place_beats(const BeatTimes *steps, const OnsetFrames *frames,
                                const float *strengths) {
    const size_t reach_frames = 4;
    TrackedBeats beats = {0};
    for (size_t i = steps->count; i-- > 0;) {
        const size_t nominal = (size_t)steps->items[i] * FRAMES_PER_STEP;
        const size_t frame = strongest_frame(strengths, frames->count, nominal, reach_frames);
        TrackedBeat beat = {.strength = strengths[frame]};
        beat.seconds = (double)(beat.strength < MIN_ONSET_STRENGTH ? nominal : frame) /
                       ONSET_FRAMES_PER_SECOND;
        for (Register band = 0; band < REGISTER_COUNT; band++)
            beat.flux[band] = frames->items[frame].flux[band];
        PUSH(beats, beat);
    }
    return beats;
}

// ---- Sections of one tempo

// How many beats, from the first on, keep the first period or drift from it.
static size_t section_length(const TrackedBeat *beats, size_t count) {
    for (size_t i = 2; i < count; i++) {
        const size_t span = MIN(i - 1, 4);
        const double period = (beats[i - 1].seconds - beats[i - 1 - span].seconds) / (double)span;
        const double ratio = (beats[i].seconds - beats[i - 1].seconds) / period;
        if (ratio > SECTION_RATIO || ratio < 1 / SECTION_RATIO)
            return i;
    }
    return count;
}

// Which beats, the even (0) or the odd (1), are only off-beats; or -1. Those are the weaker in both
// the low and the middle register, where a bass drum and a snare drum would each win one. The
// faster the pulse, the less it takes.
static int find_off_beats(const TrackedBeat *beats, size_t count) {
    const double bpm = 60 * (double)(count - 1) / (beats[count - 1].seconds - beats[0].seconds);
    if (count < 2 * (size_t)MIN_BEAT_COUNT || bpm < 2 * SLOWEST_BPM)
        return -1;
    const double max_ratio =
        0.3 + 0.35 * smooth_ramp(bpm, 115, 145) + 0.2 * smooth_ramp(bpm, 180, 190);
    double low[2] = {0}, middle[2] = {0};
    for (size_t i = 0; i < count / 2 * 2; i++) {
        low[i % 2] += beats[i].flux[REGISTER_LOW];
        middle[i % 2] += beats[i].flux[REGISTER_MIDDLE];
    }
    for (int parity = 0; parity < 2; parity++) {
        // A register that is all but empty decides nothing.
        const double noise = 0.05 * (low[!parity] + middle[!parity]);
        if (low[parity] < fmax(max_ratio * low[!parity], noise) &&
            middle[parity] < fmax(max_ratio * middle[!parity], noise))
            return parity;
    }
    return -1;
}

// A line through the beats around one, weighted by their strength, is steadier than its own onset.
static double smoothed_seconds(const TrackedBeat *beats, size_t count, size_t index) {
    const size_t radius = 4;
    double total = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (size_t i = index > radius ? index - radius : 0; i <= index + radius && i < count; i++) {
        const double x = (double)i - (double)index, y = beats[i].seconds - beats[index].seconds;
        const double weight = (beats[i].strength * beats[i].strength + 0.001) / (1 + x * x / 2);
        total += weight;
        sum_x += weight * x;
        sum_y += weight * y;
        sum_xx += weight * x * x;
        sum_xy += weight * x * y;
    }
    const double determinant = total * sum_xx - sum_x * sum_x;
    return beats[index].seconds +
           (determinant > 0 ? (sum_y * sum_xx - sum_x * sum_xy) / determinant : 0);
}

static void add_section(BeatTimes *times, const TrackedBeat *beats, size_t count, bool may_halve) {
    const int off_beats = may_halve && count > 1 ? find_off_beats(beats, count) : -1;
    for (size_t i = 0; i < count; i++) {
        const double seconds = fmax(round(1000 * smoothed_seconds(beats, count, i)) / 1000, 0);
        if ((int)(i % 2) != off_beats &&
            (!times->count || seconds > times->items[times->count - 1]))
            PUSH(*times, seconds);
    }
}

static double mean_reward(const BeatTimes *steps, const float *rewards) {
    double sum = 0;
    EACH (step, *steps)
        sum += rewards[(size_t)*step];
    return sum / (double)steps->count;
}

BeatTimes beat_tracker_find(const OnsetFrames *frames, double bpm_hint, bool *is_faint) {
    BeatTimes times = {0};
    const size_t step_count = frames->count / FRAMES_PER_STEP;
    if (!step_count)
        return times;
    const bool has_hint = !isnan(bpm_hint);
    float *strengths = measure_strengths(frames);
    float *rewards = measure_rewards(strengths, frames->count, step_count);
    BeatTimes steps =
        find_best_chain(rewards, step_count, has_hint ? bpm_hint / HINT_TOLERANCE : SLOWEST_BPM,
                        has_hint ? bpm_hint * HINT_TOLERANCE : FASTEST_BPM);
    *is_faint = mean_reward(&steps, rewards) < MIN_CLEAR_REWARD;
    TrackedBeats beats = place_beats(&steps, frames, strengths);
    size_t first = 0, end = beats.count;
    while (first < end && beats.items[first].strength < MIN_ONSET_STRENGTH)
        first++;
    while (first < end && beats.items[end - 1].strength < MIN_ONSET_STRENGTH)
        end--;
    while (first < end) {
        const size_t count = section_length(beats.items + first, end - first);
        add_section(&times, beats.items + first, count, !has_hint);
        first += count;
    }
    if (times.count < MIN_BEAT_COUNT)
        times.count = 0;
    free(beats.items);
    free(steps.items);
    free(rewards);
    free(strengths);
    return times;
}

double beats_typical_bpm(const double *times, size_t count) {
    const double tolerance = 0.05;
    double *periods = rt_alloc(count - 1, sizeof *periods);
    for (size_t i = 0; i + 1 < count; i++)
        periods[i] = times[i + 1] - times[i];
    const double middle = median(periods, count - 1);
    double sum = 0, near_count = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        if (fabs(periods[i] - middle) <= tolerance * middle) {
            sum += periods[i];
            near_count++;
        }
    }
    free(periods);
    return 60 / (near_count > 0 ? sum / near_count : middle);
}
