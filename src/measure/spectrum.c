// Welch's method: the mean power of half-overlapping Hann windows, with ticks taken as evenly
// spaced.
#include "measure/spectrum.h"

enum { LONGEST_WINDOW = 2 * (MAX_SPECTRUM_BINS - 1) };
static const double WINDOW_SECONDS = 2;

typedef struct {
    size_t length;
    double cosines[LONGEST_WINDOW], sines[LONGEST_WINDOW];
} Window;

static Vec3 shake_of(const Tick *tick, bool is_angular) {
    if (!(tick->values[is_angular ? CHANNEL_SHAKE_ANGLE : CHANNEL_SHAKE_OFFSET] > 0))
        return (Vec3){0};
    return is_angular
               ? view_direction_to_eye_space(
                     tick->unshaken_view, view_turn_degrees(tick->unshaken_view, tick->shaken_view))
               : view_to_eye_space(tick->unshaken_view, tick->shaken_view.position);
}

static void add_window(Spectrum *spectrum, const Window *window, const Vec3 *signal) {
    Vec3 weighted[LONGEST_WINDOW];
    bool is_still = true;
    for (size_t i = 0; i < window->length; i++) {
        weighted[i] = vec_scale(signal[i], 1 - window->cosines[i]);
        is_still &= vec_dot(weighted[i], weighted[i]) == 0;
    }
    for (size_t bin = 0; !is_still && bin < spectrum->bin_count; bin++) {
        Vec3 real = {0}, imaginary = {0};
        for (size_t i = 0, phase = 0; i < window->length; i++) {
            real = vec_add(real, vec_scale(weighted[i], window->cosines[phase]));
            imaginary = vec_add(imaginary, vec_scale(weighted[i], window->sines[phase]));
            phase += phase + bin < window->length ? bin : bin - window->length;
        }
        // The two ends have no mirror image.
        spectrum->power_shares[bin] += (vec_dot(real, real) + vec_dot(imaginary, imaginary)) *
                                       (bin % (spectrum->bin_count - 1) ? 2 : 1);
    }
}

static Spectrum as_shares(Spectrum spectrum) {
    double total = 0;
    size_t peak = 0;
    for (size_t bin = 0; bin < spectrum.bin_count; bin++) {
        total += spectrum.power_shares[bin];
        peak = spectrum.power_shares[bin] > spectrum.power_shares[peak] ? bin : peak;
    }
    if (total == 0)
        return (Spectrum){.peak_hz = NAN, .mean_hz = NAN};
    for (size_t bin = 0; bin < spectrum.bin_count; bin++) {
        spectrum.power_shares[bin] /= total;
        spectrum.mean_hz += spectrum.power_shares[bin] * (double)bin * spectrum.bin_width_hz;
    }
    spectrum.peak_hz = (double)peak * spectrum.bin_width_hz;
    return spectrum;
}

Spectrum spectrum_of_shake(const Trace *trace) {
    size_t half = (size_t)clamp((double)trace_ticks_in(trace, WINDOW_SECONDS / 2), 2,
                                MAX_SPECTRUM_BINS - 1),
           count = trace->ticks.count;
    Window window = {2 * half};
    for (size_t i = 0; i < window.length; i++) {
        window.cosines[i] = cos(PI * (double)i / (double)half);
        window.sines[i] = sin(PI * (double)i / (double)half);
    }
    bool is_angular = false;
    EACH (tick, trace->ticks)
        is_angular |= tick->values[CHANNEL_SHAKE_ANGLE] > 0;
    // With stillness before and after it, every tick has the same weight.
    Vec3 *signal = rt_alloc(count + 3 * half, sizeof *signal);
    for (size_t i = 0; i < count; i++)
        signal[half + i] = shake_of(&trace->ticks.items[i], is_angular);
    Spectrum spectrum = {half + 1, 1 / (trace->tick_seconds * (double)window.length)};
    for (size_t first = 0; first < count + half; first += half)
        add_window(&spectrum, &window, signal + first);
    free(signal);
    return as_shares(spectrum);
}
