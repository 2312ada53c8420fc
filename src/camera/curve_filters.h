// Baked curves that filter other baked curves. Each filter looks as far ahead as back, so none of
// them lags. The pool owns the results.
#pragma once

#include "camera/baked_curve.h"

// A weighted average over `radius_seconds` each way.
BakedCurve *curve_blur(Pool *pool, BakedCurve *source, double radius_seconds);
// The same for a curve in world time, but the window narrows towards the ends of the segment, so
// that steady motion is unchanged right up to them.
BakedCurve *curve_blur_within_segment(Pool *pool, BakedCurve *source, double radius_seconds);
// A smooth curve that is nowhere below the source. It starts to rise twice `radius_seconds` before
// it has to, and takes as long to fall.
BakedCurve *curve_upper_envelope(Pool *pool, BakedCurve *source, double radius_seconds);
// Spreads out any change that is faster than its channel's limit, by up to `radius_seconds` each
// way, and leaves the rest alone. The limits are per second, and must outlive the curve.
BakedCurve *curve_limit_rate(Pool *pool, BakedCurve *source, const double *rate_limits,
                             double radius_seconds);
