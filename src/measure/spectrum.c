// Welch's method: the mean power of half-overlapping Hann windows, with ticks taken as evenly
// spaced.
#include "measure/spectrum.h"

enum { MAX_DFT_LENGTH = 2 * (MAX_SPECTRUM_BINS - 1) };
static const double WINDOW_SECONDS = 2;

// One cycle of the cosine and of the sine, for a discrete Fourier transform of `length` samples.
typedef struct {
    size_t length;
    double cosines[MAX_DFT_LENGTH], sines[MAX_DFT_LENGTH];
} TwiddleFactors;

// The shake in eye space, as a rotation vector in degrees or as an offset in metres.
static Vec3 shake_vector(const Tick *tick, bool is_angular) {
    const int size_channel = is_angular ? CHANNEL_SHAKE_ANGLE : CHANNEL_SHAKE_OFFSET;
    if (!(tick->values[size_channel] > 0))
        return (Vec3){0};
    if (!is_angular)
        return view_to_eye_space(tick->unshaken_view, tick->shaken_view.position);
    const Vec3 turn = view_turn_degrees(tick->unshaken_view, tick->shaken_view);
    return view_direction_to_eye_space(tick->unshaken_view, turn);
}

// Adds the power of one window of the signal to the spectrum's bins.
static void add_window(Spectrum *spectrum, const TwiddleFactors *twiddles, const Vec3 *signal) {
    const size_t length = twiddles->length;
    Vec3 windowed[MAX_DFT_LENGTH];
    bool is_silent = true;
    for (size_t i = 0; i < length; i++) {
        windowed[i] = vec_scale(signal[i], 1 - twiddles->cosines[i]);
        if (vec_dot(windowed[i], windowed[i]) != 0)
            is_silent = false;
    }
    if (is_silent)
        return;
    for (size_t bin = 0; bin < spectrum->bin_count; bin++) {
        Vec3 real = {0};
        Vec3 imaginary = {0};
        size_t phase = 0; // i * bin, modulo the length
        for (size_t i = 0; i < length; i++) {
            real = vec_add(real, vec_scale(windowed[i], twiddles->cosines[phase]));
            imaginary = vec_add(imaginary, vec_scale(windowed[i], twiddles->sines[phase]));
            phase += bin;
            if (phase >= length)
                phase -= length;
        }
        // Every bin but DC and Nyquist also stands for its negative frequency.
        const bool is_end_bin = bin == 0 || bin + 1 == spectrum->bin_count;
        const double power = vec_dot(real, real) + vec_dot(imaginary, imaginary);
        spectrum->power_shares[bin] += is_end_bin ? power : 2 * power;
    }
}

// Scales the powers so that they sum to 1, and finds the peak and mean frequencies.
static Spectrum normalize(Spectrum spectrum) {
    double total = 0;
    size_t peak_bin = 0;
    for (size_t bin = 0; bin < spectrum.bin_count; bin++) {
        total += spectrum.power_shares[bin];
        if (spectrum.power_shares[bin] > spectrum.power_shares[peak_bin])
            peak_bin = bin;
    }
    if (total == 0)
        return (Spectrum){.peak_hz = NAN, .mean_hz = NAN};
    for (size_t bin = 0; bin < spectrum.bin_count; bin++) {
        spectrum.power_shares[bin] /= total;
        spectrum.mean_hz += spectrum.power_shares[bin] * (double)bin * spectrum.bin_width_hz;
    }
    spectrum.peak_hz = (double)peak_bin * spectrum.bin_width_hz;
    return spectrum;
}

Spectrum spectrum_of_shake(const Trace *trace) {
    const size_t tick_count = trace->ticks.count;
    const size_t half_window =
        (size_t)clamp((double)trace_ticks_in(trace, WINDOW_SECONDS / 2), 2, MAX_SPECTRUM_BINS - 1);
    TwiddleFactors twiddles = {.length = 2 * half_window};
    for (size_t i = 0; i < twiddles.length; i++) {
        twiddles.cosines[i] = cos(PI * (double)i / (double)half_window);
        twiddles.sines[i] = sin(PI * (double)i / (double)half_window);
    }
    bool is_angular = false;
    EACH (tick, trace->ticks)
        is_angular |= tick->values[CHANNEL_SHAKE_ANGLE] > 0;

    // The signal is padded with zeroes at both ends, so that every tick has the same weight.
    Vec3 *signal = rt_alloc(tick_count + 3 * half_window, sizeof *signal);
    for (size_t i = 0; i < tick_count; i++)
        signal[half_window + i] = shake_vector(&trace->ticks.items[i], is_angular);
    Spectrum spectrum = {.bin_count = half_window + 1,
                         .bin_width_hz = 1 / (trace->tick_seconds * (double)twiddles.length)};
    for (size_t first = 0; first < tick_count + half_window; first += half_window)
        add_window(&spectrum, &twiddles, signal + first);
    free(signal);
    return normalize(spectrum);
}
