#include "shot/time_warp.h"

#include <math.h>

void time_warp_append(TimeWarp *warp, double seconds, double out, double speed, double ease) {
    if (!(seconds > 0))
        return;
    size_t count = warp->pieces.count;
    if (!count || warp->pieces.items[count - 1].speed != speed)
        PUSH(warp->pieces,
             (TimeWarpPiece){warp->input_end, warp->output_end, speed, count ? ease / 2 : 0});
    warp->input_end += seconds;
    warp->output_end = out;
}

void time_warp_fit_eases(TimeWarp *warp) {
    for (size_t i = 0; i < warp->pieces.count; i++) {
        TimeWarpPiece *own = &warp->pieces.items[i];
        TimeWarpPiece *next =
            i + 1 < warp->pieces.count ? own + 1 : &(TimeWarpPiece){warp->input_end};
        double share =
            (next->input_start - own->input_start) / (own->ease_radius + next->ease_radius);
        if (share < 1) {
            own->ease_radius *= share;
            next->ease_radius *= share;
        }
    }
}

// What rounding adds near a stretch's first corner, where the speed changes by a smooth step.
static double rounding(const TimeWarpPiece *stretch, double in) {
    double within = stretch->ease_radius - fabs(in - stretch->input_start);
    if (within <= 0)
        return 0;
    double u = within / (2 * stretch->ease_radius);
    return (stretch->speed - stretch[-1].speed) * within * u * u * (1 - u / 2);
}

double time_warp_evaluate(const TimeWarp *warp, double in) {
    if (!warp->pieces.count)
        return in;
    size_t low = 0, high = warp->pieces.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(warp->pieces.items[middle].input_start <= in ? &low : &high) = middle;
    }
    const TimeWarpPiece *own = &warp->pieces.items[low];
    return own->output_start + own->speed * (in - own->input_start) + rounding(own, in) +
           (high < warp->pieces.count ? rounding(own + 1, in) : 0);
}
