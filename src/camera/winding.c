#include "camera/winding.h"

static double expected(const Winding *winding, double time) {
    if (!(winding->end > winding->start))
        return 0;
    double place =
        WINDING_STEPS * clamp((time - winding->start) / (winding->end - winding->start), 0, 1);
    int step = place < WINDING_STEPS ? (int)place : WINDING_STEPS - 1;
    return winding->angles[step] +
           (winding->angles[step + 1] - winding->angles[step]) * (place - step);
}

Winding winding_follow(double start, double end, double settled, double (*angle)(void *, double),
                       void *user) {
    Winding winding = {start, end};
    double last = 0;
    for (int i = 0; i <= WINDING_STEPS; i++) {
        last += remainder(angle(user, start + (end - start) * i / WINDING_STEPS) - last, 2 * PI);
        winding.angles[i] = last;
    }
    double then = expected(&winding, settled), turns = then - remainder(then, 2 * PI);
    for (int i = 0; i <= WINDING_STEPS; i++)
        winding.angles[i] -= turns;
    return winding;
}

double winding_unwind(const Winding *winding, double time, double angle) {
    double near = expected(winding, time);
    return near + remainder(angle - near, 2 * PI);
}
