// Cuts the shutter interval into slices, and integrates the shutter's shape over them.
#include "film/shutter_slices.h"

// A Gaussian shutter's ends are this many standard deviations from its centre.
static const double GAUSSIAN_DEVIATIONS = 2.5;

BlurFilter shutter_slice(ShutterShape shape, int index, int count) {
    return (BlurFilter){
        .slice_centre = (2 * index + 1.0) / count - 1,
        .slice_length = 2.0 / count,
        .slices_back = index > 0 ? 1 : 0.5,
        .slices_forward = index + 1 < count ? 1 : 0.5,
        .triangle_slope = shape == SHUTTER_TRIANGLE ? 1 : 0,
        .gaussian_falloff =
            shape == SHUTTER_GAUSSIAN ? GAUSSIAN_DEVIATIONS * GAUSSIAN_DEVIATIONS / 2 : 0,
    };
}

// `slices` is the time from the slice's centre.
static double shutter_weight_at(const BlurFilter *slice, double slices) {
    const double time = slice->slice_centre + slice->slice_length * slices;
    return (1 - slice->triangle_slope * fabs(time)) * exp(-slice->gaussian_falloff * time * time);
}

// When blurred, it is the integral of the taps' weights in shaders/blur_gather.frag, by the
// midpoint rule.
double shutter_slice_weight(const BlurFilter *slice, bool is_blurred) {
    enum { STEPS_PER_SIDE = 8 };
    if (!is_blurred)
        return shutter_weight_at(slice, 0);
    double sum = 0;
    for (int direction = -1; direction <= 1; direction += 2) {
        const double extent = direction < 0 ? slice->slices_back : slice->slices_forward;
        for (int step = 0; step < STEPS_PER_SIDE; step++) {
            const double slices = extent * (step + 0.5) / STEPS_PER_SIDE;
            const double cross_fade = extent < 1 ? 1 : 1 - slices;
            sum +=
                cross_fade * shutter_weight_at(slice, direction * slices) * extent / STEPS_PER_SIDE;
        }
    }
    return sum;
}
