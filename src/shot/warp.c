#include "shot/warp.h"

#include <math.h>

void warp_add(Warp *warp, double seconds, double out, double speed, double ease) {
    if (!(seconds > 0))
        return;
    size_t count = warp->stretches.count;
    if (!count || warp->stretches.items[count - 1].speed != speed)
        PUSH(warp->stretches, (Stretch){warp->in, warp->out, speed, count ? ease / 2 : 0});
    warp->in += seconds;
    warp->out = out;
}

void warp_finish(Warp *warp) {
    for (size_t i = 0; i < warp->stretches.count; i++) {
        Stretch *own = &warp->stretches.items[i];
        Stretch *next = i + 1 < warp->stretches.count ? own + 1 : &(Stretch){warp->in};
        double share = (next->in - own->in) / (own->reach + next->reach);
        if (share < 1) {
            own->reach *= share;
            next->reach *= share;
        }
    }
}

// What rounding adds near a stretch's first corner, where the speed changes by a smooth step.
static double rounding(const Stretch *stretch, double in) {
    double within = stretch->reach - fabs(in - stretch->in);
    if (within <= 0)
        return 0;
    double u = within / (2 * stretch->reach);
    return (stretch->speed - stretch[-1].speed) * within * u * u * (1 - u / 2);
}

double warp_at(const Warp *warp, double in) {
    if (!warp->stretches.count)
        return in;
    size_t low = 0, high = warp->stretches.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(warp->stretches.items[middle].in <= in ? &low : &high) = middle;
    }
    const Stretch *own = &warp->stretches.items[low];
    return own->out + own->speed * (in - own->in) + rounding(own, in) +
           (high < warp->stretches.count ? rounding(own + 1, in) : 0);
}
