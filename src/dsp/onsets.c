// Spectral flux, in bands a third of an octave wide.
#include "dsp/onsets.h"

#include <glib.h>
#include <libavutil/tx.h>
#include <stdalign.h>
#include <string.h>

#include "base/vector.h"

enum {
    WINDOW_SAMPLES = 1024,
    HOP_SAMPLES = AUDIO_SAMPLE_RATE / ONSET_FRAMES_PER_SECOND,
    BAND_COUNT = 22,
    // A band is compared with its loudest over these frames before, since a bass note's own
    // wave makes so short a window flicker.
    NEAREST_LAG = 2,
    FURTHEST_LAG = 7,
    // The flux peaks this long after an attack has entered the window.
    LATENCY_FRAMES = 1,
};

static const double LOW_REGISTER_HERTZ = 200, HIGH_REGISTER_HERTZ = 5000;

typedef struct {
    AVTXContext *transform;
    av_tx_fn run_transform;
    float window[WINDOW_SAMPLES];
    float samples[WINDOW_SAMPLES];                // the latest, in mono
    int band_starts[BAND_COUNT + 1];              // bins
    float loudness[FURTHEST_LAG + 1][BAND_COUNT]; // of this frame, and then of those before
} OnsetDetector;

static void detector_init(OnsetDetector *detector) {
    *detector = (OnsetDetector){0};
    if (av_tx_init(&detector->transform, &detector->run_transform, AV_TX_FLOAT_FFT, 0,
                   WINDOW_SAMPLES, &(float){1}, 0) < 0)
        rt_out_of_memory();
    for (int i = 0; i < WINDOW_SAMPLES; i++)
        detector->window[i] = (float)(0.5 - 0.5 * cos(2 * PI * (i + 0.5) / WINDOW_SAMPLES));
    // The lowest bands are one bin each.
    for (int band = 0; band <= BAND_COUNT; band++)
        detector->band_starts[band] = MAX(band + 1, (int)exp2((band + 3) / 3.0));
}

// Loudness is about the square root of amplitude.
static void measure_loudness(OnsetDetector *detector) {
    alignas(64) AVComplexFloat input[WINDOW_SAMPLES];
    alignas(64) AVComplexFloat spectrum[WINDOW_SAMPLES];
    for (int i = 0; i < WINDOW_SAMPLES; i++)
        input[i] = (AVComplexFloat){.re = detector->samples[i] * detector->window[i]};
    detector->run_transform(detector->transform, spectrum, input, sizeof *input);
    memmove(detector->loudness + 1, detector->loudness, FURTHEST_LAG * sizeof *detector->loudness);
    for (int band = 0; band < BAND_COUNT; band++) {
        float power = 0;
        for (int bin = detector->band_starts[band]; bin < detector->band_starts[band + 1]; bin++)
            power += spectrum[bin].re * spectrum[bin].re + spectrum[bin].im * spectrum[bin].im;
        detector->loudness[0][band] = sqrtf(sqrtf(power));
    }
}

static Register register_of_bin(int bin) {
    const double hertz = (double)bin * AUDIO_SAMPLE_RATE / WINDOW_SAMPLES;
    if (hertz < LOW_REGISTER_HERTZ)
        return REGISTER_LOW;
    return hertz < HIGH_REGISTER_HERTZ ? REGISTER_MIDDLE : REGISTER_HIGH;
}

static OnsetFrame measure_frame(OnsetDetector *detector, const AudioSample hop[HOP_SAMPLES]) {
    OnsetFrame frame = {0};
    float *newest = detector->samples + WINDOW_SAMPLES - HOP_SAMPLES;
    memmove(detector->samples, detector->samples + HOP_SAMPLES,
            (WINDOW_SAMPLES - HOP_SAMPLES) * sizeof *newest);
    for (int i = 0; i < HOP_SAMPLES; i++) {
        const float mono = (hop[i].left + hop[i].right) / 2;
        newest[i] = fabsf(mono) < 16 ? mono : 0; // a float file may hold anything
        frame.peak = MAX(frame.peak, fabsf(newest[i]));
    }
    measure_loudness(detector);
    for (int band = 0; band < BAND_COUNT; band++) {
        float before = 0;
        for (int lag = NEAREST_LAG; lag <= FURTHEST_LAG; lag++)
            before = MAX(before, detector->loudness[lag][band]);
        frame.flux[register_of_bin(detector->band_starts[band])] +=
            MAX(detector->loudness[0][band] - before, 0);
    }
    return frame;
}

OnsetFrames onsets_measure(AudioDecoder *decoder) {
    OnsetDetector detector;
    detector_init(&detector);
    OnsetFrames frames = {0};
    while (frames.count < (size_t)MAX_ANALYSED_SECONDS * ONSET_FRAMES_PER_SECOND) {
        AudioSample hop[HOP_SAMPLES] = {0};
        if (!audio_decoder_read(decoder, hop, HOP_SAMPLES))
            break;
        PUSH(frames, measure_frame(&detector, hop));
    }
    av_tx_uninit(&detector.transform);
    for (size_t i = 0; i + LATENCY_FRAMES < frames.count; i++)
        memcpy(frames.items[i].flux, frames.items[i + LATENCY_FRAMES].flux,
               sizeof frames.items->flux);
    return frames;
}
