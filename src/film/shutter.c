#include "film/shutter.h"

Smear shutter_slice(ShutterShape shape, int index, int count) {
    return (Smear){.back = index > 0 ? 1 : 0.5,
                   .forward = index + 1 < count ? 1 : 0.5,
                   .place = (2 * index + 1.0) / count - 1,
                   .slice = 2.0 / count,
                   .triangle = shape == SHUTTER_TRIANGLE,
                   // The shutter's ends are 2.5 standard deviations out.
                   .gaussian = shape == SHUTTER_GAUSSIAN ? 2.5 * 2.5 / 2 : 0};
}

static double openness(const Smear *slice, double instant) {
    double place = slice->place + slice->slice * instant;
    return (1 - slice->triangle * fabs(place)) * exp(-slice->gaussian * place * place);
}

// The integral of weight_at in smear.frag.
double shutter_weight(const Smear *slice, bool smeared) {
    enum { STEPS = 8 };
    if (!smeared)
        return openness(slice, 0);
    double sum = 0;
    for (int side = -1; side <= 1; side += 2) {
        double extent = side < 0 ? slice->back : slice->forward;
        for (int step = 0; step < STEPS; step++) {
            double distance = extent * (step + 0.5) / STEPS;
            sum +=
                (extent < 1 ? 1 : 1 - distance) * openness(slice, side * distance) * extent / STEPS;
        }
    }
    return sum;
}
