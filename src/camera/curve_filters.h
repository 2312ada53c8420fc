// Grids made from other grids. Each looks as far ahead as back, so none of them lags.
#pragma once

#include "camera/baked_curve.h"

// Averages over `seconds` each way.
BakedCurve *filter_blur(Pool *pool, BakedCurve *source, double seconds);
// The same on the world's clock, but the window narrows towards the ends of the spell, so that
// steady motion is left as it is right up to them.
BakedCurve *filter_smooth(Pool *pool, BakedCurve *source, double seconds);
// A smooth curve that is nowhere below the source. It starts to rise twice `seconds`
// before it has to, and takes as long to fall.
BakedCurve *filter_swell(Pool *pool, BakedCurve *source, double seconds);
// Spreads out any change that is faster than `limits` a second, by up to `seconds` each way, and
// leaves the rest alone. There is a limit for each number of a point, and they are not copied.
BakedCurve *filter_calm(Pool *pool, BakedCurve *source, const double *limits, double seconds);
