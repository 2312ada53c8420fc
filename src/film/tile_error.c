#include "film/tile_error.h"

#include "base/vector.h"

// Each estimate is a scaled geometric mean of two measures, in which the difference between the
// round and the earlier sum has this share.
static const double FIRST_SCALE = 0.182;
static const double FIRST_DIFFERENCE_SHARE = 0.17;
static const double LATER_SCALE_IF_STILL = 0.47;
static const double LATER_SCALE_IF_MOVING = 0.52;
static const double LATER_DIFFERENCE_SHARE = 0.56;
// Sub-frames can agree by chance, as when all of them miss the last sliver of an edge. So this
// fraction of the other measure is added to their difference.
static const double FIRST_CHANCE_FRACTION = 0.04;
static const double LATER_CHANCE_FRACTION = 0.17;

// The first sub-frames differ by up to this multiple of the sharpness through jitter alone, and by
// more where a blur has taken sharpness away. UNEXPLAINED_SCALE of the rest counts as error.
static const double EXPLAINED_BY_JITTER = 1.25;
static const double EXPLAINED_PER_SQUARE_PIXEL = 0.05;
static const double UNEXPLAINED_SCALE = 0.5;

// The sRGB curve is steepest in the dark, so the same mistake costs more levels there.
static const double MID_BRIGHTNESS = 128, MIN_BRIGHTNESS = 30, MAX_BRIGHTNESS = 250;
static const double DARKNESS_EXPONENT = 0.25;
// Defocus takes away sharpness, but not the errors of what it had to guess.
static const double DEFOCUS_EXPONENT = 0.9;
static const double MAX_COUNTED_COC_PIXELS = 4;

static double geometric_mean(double a, double b, double share_of_a) {
    return pow(a, share_of_a) * pow(b, 1 - share_of_a);
}

double tile_unexplained_difference(TileMeasures measures, const TileStats *stats) {
    const double blur_pixels =
        fmaxf(stats->max_velocity[0], stats->max_velocity[1]) + 2 * stats->max_coc;
    const double factor =
        EXPLAINED_BY_JITTER + EXPLAINED_PER_SQUARE_PIXEL * blur_pixels * blur_pixels;
    return fmax(measures.difference - factor * measures.sharpness, 0);
}

double tile_error_after_first_round(TileMeasures measures, const TileStats *stats) {
    const double difference = measures.difference + FIRST_CHANCE_FRACTION * measures.sharpness;
    const double darkness =
        MID_BRIGHTNESS / clamp(measures.brightness, MIN_BRIGHTNESS, MAX_BRIGHTNESS);
    const double defocus = 1 + fmin(stats->max_coc, MAX_COUNTED_COC_PIXELS);
    const double predicted =
        FIRST_SCALE * geometric_mean(difference, measures.sharpness, FIRST_DIFFERENCE_SHARE) *
        pow(darkness, DARKNESS_EXPONENT) * pow(defocus, DEFOCUS_EXPONENT);
    return fmax(predicted, UNEXPLAINED_SCALE * tile_unexplained_difference(measures, stats));
}

double tile_error_after_later_round(TileMeasures measures, double previous_error, double motion) {
    const double difference = measures.difference + LATER_CHANCE_FRACTION * previous_error;
    const double scale =
        LATER_SCALE_IF_STILL + (LATER_SCALE_IF_MOVING - LATER_SCALE_IF_STILL) * motion;
    // A tile that looked blank can be chosen for a fast body that passes through it.
    const double earlier = fmax(previous_error, LATER_SCALE_IF_STILL * measures.difference);
    return scale * geometric_mean(difference, earlier, LATER_DIFFERENCE_SHARE);
}
