#include "measure/readout.h"

void readout_format_timecode(int64_t frame, FrameRate fps, char text[READOUT_TEXT_SIZE]) {
    long long rate = llround(fmax((double)fps.numerator / fps.denominator, 1)),
              seconds = frame / rate;
    snprintf(text, READOUT_TEXT_SIZE, "%02lld:%02d:%02d:%02d", seconds / 3600,
             (int)(seconds / 60 % 60), (int)(seconds % 60), (int)(frame % rate));
}

void readout_format_time(double seconds, char text[READOUT_TEXT_SIZE]) {
    long long thousandths = llround(fabs(seconds) * 1000);
    snprintf(text, READOUT_TEXT_SIZE, "%s%lld:%02d.%03d", seconds < 0 && thousandths ? "-" : "",
             thousandths / 60000, (int)(thousandths / 1000 % 60), (int)(thousandths % 1000));
}

static double speed_between(const Scene *scene, int body, double anchor, double from, double to) {
    return vec_distance(scene_place_body(scene, body, (SampleTime){from, anchor}).world.origin,
                        scene_place_body(scene, body, (SampleTime){to, anchor}).world.origin) /
           (to - from);
}

double readout_speed(const Scene *scene, int body, SampleTime moment, SpeedUnit unit) {
    static const double metres_a_second[] = {[SPEED_OFF] = 1,
                                             [SPEED_MPS] = 1,
                                             [SPEED_KPH] = 1 / 3.6,
                                             [SPEED_MPH] = 0.44704,
                                             [SPEED_KNOTS] = 1852 / 3600.0};
    const double reach = 0.05;
    if (!scene_place_body(scene, body, moment).exists)
        return NAN;
    double time = moment.time;
    double before = speed_between(scene, body, moment.anchor, time - reach, time);
    double after = speed_between(scene, body, moment.anchor, time, time + reach);
    // At the recording's ends and at a teleport, the motion stops short on one side.
    bool is_cut = fmin(before, after) < 0.8 * fmax(before, after);
    return (is_cut ? fmax(before, after) : (before + after) / 2) / metres_a_second[unit];
}
