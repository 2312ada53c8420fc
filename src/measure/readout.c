#include "measure/readout.h"

#include <stdio.h>

static const double SPEED_HALF_WINDOW_SECONDS = 0.05;
// If the speed on one side of an instant is below this fraction of the other, the motion is taken
// to stop there, as it does at the recording's ends and at a teleport.
static const double DISCONTINUITY_RATIO = 0.8;

void readout_format_timecode(int64_t frame, FrameRate fps, char text[READOUT_TEXT_SIZE]) {
    const long long rate = llround(fmax((double)fps.numerator / fps.denominator, 1));
    const long long seconds = frame / rate;
    snprintf(text, READOUT_TEXT_SIZE, "%02lld:%02d:%02d:%02d", seconds / 3600,
             (int)(seconds / 60 % 60), (int)(seconds % 60), (int)(frame % rate));
}

void readout_format_time(double seconds, char text[READOUT_TEXT_SIZE]) {
    const long long milliseconds = llround(fabs(seconds) * 1000);
    const char *sign = seconds < 0 && milliseconds > 0 ? "-" : "";
    snprintf(text, READOUT_TEXT_SIZE, "%s%lld:%02d.%03d", sign, milliseconds / 60000,
             (int)(milliseconds / 1000 % 60), (int)(milliseconds % 1000));
}

static double mean_speed(const Scene *scene, int body, double anchor, double from, double to) {
    const SampleTime start = {.time = from, .anchor = anchor};
    const SampleTime end = {.time = to, .anchor = anchor};
    const double distance = vec_distance(scene_place_body(scene, body, start).world.origin,
                                         scene_place_body(scene, body, end).world.origin);
    return distance / (to - from);
}

double readout_speed(const Scene *scene, int body, SampleTime when, SpeedUnit unit) {
    static const double unit_in_metres_per_second[] = {[SPEED_OFF] = 1,
                                                       [SPEED_MPS] = 1,
                                                       [SPEED_KPH] = 1 / 3.6,
                                                       [SPEED_MPH] = 0.44704,
                                                       [SPEED_KNOTS] = 1852 / 3600.0};
    if (!scene_place_body(scene, body, when).exists)
        return NAN;
    const double time = when.time;
    const double before =
        mean_speed(scene, body, when.anchor, time - SPEED_HALF_WINDOW_SECONDS, time);
    const double after =
        mean_speed(scene, body, when.anchor, time, time + SPEED_HALF_WINDOW_SECONDS);
    const bool is_discontinuous = fmin(before, after) < DISCONTINUITY_RATIO * fmax(before, after);
    const double speed = is_discontinuous ? fmax(before, after) : (before + after) / 2;
    return speed / unit_in_metres_per_second[unit];
}
