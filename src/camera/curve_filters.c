#include "camera/curve_filters.h"

enum { BLOCK = 64, SPLINE_REACH = 2 };

typedef struct {
    BakedCurve *source;
    BakedCurveParams plan;
    double radius; // in points
    int margin;    // points that are read beyond each end of a block
    bool narrows;
    const double *limits;
    Pool *pool;
    double *run, *scratch; // allocated by read_run
} Filter;

static BakedCurve *create(Pool *pool, Filter own, int margin,
                          void (*bake)(void *, int64_t, int, double *)) {
    Filter *filter = POOL_NEW(pool, 1, Filter);
    *filter = own;
    filter->plan = *grid_plan(own.source);
    filter->margin = margin;
    filter->pool = pool;
    grid_keep(own.source, 2 * (BLOCK + 2 * margin));
    BakedCurveParams plan = filter->plan;
    plan.user = filter;
    plan.sample = NULL;
    plan.bake = bake;
    plan.block = BLOCK;
    return grid_create(pool, plan);
}

// Returns the block's first point.
static const double *read_run(Filter *filter, int64_t first, int count) {
    size_t span = BLOCK + 2 * (size_t)filter->margin;
    POOL_CACHE(filter->pool, filter->run, span * (size_t)filter->plan.width);
    POOL_CACHE(filter->pool, filter->scratch, span);
    grid_read(filter->source, first - filter->margin, count + 2 * filter->margin, filter->run);
    return filter->run + (ptrdiff_t)filter->margin * filter->plan.width;
}

static void average(const double *middle, ptrdiff_t width, double radius, double *point) {
    double sums[GRID_MAX_WIDTH] = {0}, total = 1, per_square = 1 / (radius * radius);
    for (int i = 1; i < radius; i++) {
        double bell = 1 - i * i * per_square, weight = bell * bell;
        const double *later = middle + i * width, *earlier = middle - i * width;
        for (int j = 0; j < width; j++)
            sums[j] += weight * (later[j] - middle[j] + (earlier[j] - middle[j]));
        total += 2 * weight;
    }
    for (int j = 0; j < width; j++)
        point[j] = middle[j] + sums[j] / total;
}

static void bake_blur(void *user, int64_t first, int count, double *points) {
    Filter *filter = user;
    const ptrdiff_t width = filter->plan.width;
    const double rate = filter->plan.rate, *run = read_run(filter, first, count);
    for (int i = 0; i < count; i++) {
        double radius = filter->radius, time = (double)(first + i) / rate;
        for (int side = -1; filter->narrows && side <= 1; side += 2) {
            double far = time + side * filter->radius / rate,
                   end = spell_time(filter->plan.spell, far);
            if (end != far)
                radius = fmin(radius, side * (end - time) * rate);
        }
        average(run + i * width, width, fmax(radius, 1), points + i * width);
    }
}

static BakedCurve *create_blur(Pool *pool, BakedCurve *source, double seconds, bool narrows) {
    double radius = seconds * grid_plan(source)->rate;
    return create(pool, (Filter){source, .radius = radius, .narrows = narrows}, (int)radius,
                  bake_blur);
}

BakedCurve *filter_blur(Pool *pool, BakedCurve *source, double seconds) {
    return create_blur(pool, source, seconds, false);
}

BakedCurve *filter_smooth(Pool *pool, BakedCurve *source, double seconds) {
    return create_blur(pool, source, seconds, true);
}

// Each point that is averaged is the largest within a reach that covers the middle one.
static void swell(const Filter *filter, const double *run, int count, double *points) {
    const ptrdiff_t width = filter->plan.width;
    const int radius = (int)filter->radius, reach = filter->margin - radius;
    double *largest = filter->scratch + radius;
    bool is_flat = true;
    for (int i = -radius; i < count + radius; i++) {
        // It can only have fallen if the point that has just been left behind was the largest.
        bool may_fall = i == -radius || (run[(i - reach - 1) * width] == largest[i - 1] &&
                                         run[(i + reach) * width] < largest[i - 1]);
        largest[i] = may_fall ? -INFINITY : largest[i - 1];
        for (int j = may_fall ? i - reach : i + reach; j <= i + reach; j++)
            largest[i] = run[j * width] > largest[i] ? run[j * width] : largest[i];
        is_flat &= largest[i] == largest[-radius];
    }
    for (int i = 0; i < count; i++)
        average(largest + i, 1, is_flat ? 1 : filter->radius, points + i * width);
}

static void bake_swell(void *user, int64_t first, int count, double *points) {
    Filter *filter = user;
    const double *run = read_run(filter, first, count);
    for (int j = 0; j < filter->plan.width; j++)
        swell(filter, run + j, count, points + j);
}

BakedCurve *filter_swell(Pool *pool, BakedCurve *source, double seconds) {
    double radius = seconds * grid_plan(source)->rate;
    return create(pool, (Filter){source, .radius = radius}, 2 * (int)radius + SPLINE_REACH,
                  bake_swell);
}

// Half way between the highest slow curve under the source and the lowest one over it.
static double calmed(const double *middle, ptrdiff_t width, int reach, double step) {
    double under = *middle, over = *middle;
    for (int i = -reach; i <= reach; i++) {
        double value = middle[i * width], room = abs(i) * step;
        under = value + room < under ? value + room : under;
        over = value - room > over ? value - room : over;
    }
    return (under + over) / 2;
}

static void bake_calm(void *user, int64_t first, int count, double *points) {
    Filter *filter = user;
    const ptrdiff_t width = filter->plan.width;
    const double *run = read_run(filter, first, count);
    for (int j = 0; j < width; j++) {
        double step = filter->limits[j] / filter->plan.rate;
        bool is_slow = true;
        for (int i = 1 - filter->margin; i < count + filter->margin; i++)
            is_slow &= fabs(run[i * width + j] - run[(i - 1) * width + j]) <= step;
        for (int i = 0; i < count; i++)
            points[i * width + j] =
                calmed(run + i * width + j, width, is_slow ? 0 : filter->margin, step);
    }
}

BakedCurve *filter_calm(Pool *pool, BakedCurve *source, const double *limits, double seconds) {
    return create(pool, (Filter){source, .limits = limits},
                  (int)(seconds * grid_plan(source)->rate), bake_calm);
}
