// Bakes each block of a filtered curve from the same block of its source, plus a margin.
#include "camera/curve_filters.h"

enum {
    BLOCK_SIZE = 64,
    SPLINE_RADIUS = 2, // how many points away a point still affects the spline
};

typedef struct {
    BakedCurve *source;
    double radius; // of the average, in points
    int margin;    // points that are read beyond each end of a block
    bool narrows_at_segment_ends;
    const double *rate_limits;

    // create_filtered_curve sets these two.
    const BakedCurveParams *source_params;
    Pool *pool;
    // read_source allocates these two, each for a block and its margins.
    double *source_points;
    double *maxima;
} CurveFilter;

static BakedCurve *create_filtered_curve(Pool *pool, CurveFilter settings,
                                         void (*bake_block)(void *, int64_t, int, double *)) {
    CurveFilter *filter = POOL_NEW(pool, 1, CurveFilter);
    *filter = settings;
    filter->source_params = baked_curve_params(filter->source);
    filter->pool = pool;
    baked_curve_reserve(filter->source, 2 * (BLOCK_SIZE + 2 * filter->margin));
    BakedCurveParams params = *filter->source_params;
    params.user = filter;
    params.bake_point = NULL;
    params.bake_block = bake_block;
    params.block_size = BLOCK_SIZE;
    return baked_curve_create(pool, params);
}

static double seconds_to_points(const BakedCurve *curve, double seconds) {
    return seconds * baked_curve_params(curve)->points_per_second;
}

// Returns the block's first point. The margin before it is at negative indices.
static const double *read_source(CurveFilter *filter, int64_t first_index, int count) {
    const int channel_count = filter->source_params->channel_count;
    const size_t capacity = BLOCK_SIZE + 2 * (size_t)filter->margin;
    POOL_ENSURE_CACHE(filter->pool, filter->source_points, capacity * (size_t)channel_count);
    POOL_ENSURE_CACHE(filter->pool, filter->maxima, capacity);
    baked_curve_read(filter->source, first_index - filter->margin, count + 2 * filter->margin,
                     filter->source_points);
    return filter->source_points + (ptrdiff_t)filter->margin * channel_count;
}

// Averages the points around `centre` with the biweight kernel.
static void average(const double *centre, ptrdiff_t channel_count, double radius, double *result) {
    const double inverse_radius_squared = 1 / (radius * radius);
    double sums[MAX_CURVE_CHANNELS] = {0};
    double total_weight = 1;
    for (int i = 1; i < radius; i++) {
        const double parabola = 1 - i * i * inverse_radius_squared;
        const double weight = parabola * parabola;
        const double *later = centre + i * channel_count;
        const double *earlier = centre - i * channel_count;
        for (int channel = 0; channel < channel_count; channel++)
            sums[channel] +=
                weight * (later[channel] - centre[channel] + (earlier[channel] - centre[channel]));
        total_weight += 2 * weight;
    }
    for (int channel = 0; channel < channel_count; channel++)
        result[channel] = centre[channel] + sums[channel] / total_weight;
}

// ---- Blur

static double radius_within_segment(const CurveFilter *filter, int64_t index) {
    const double rate = filter->source_params->points_per_second;
    const double time = (double)index / rate;
    double radius = filter->radius;
    for (int side = -1; side <= 1; side += 2) {
        const double window_end = time + side * filter->radius / rate;
        const double clamped_end = segment_clamp(filter->source_params->segment, window_end);
        if (clamped_end != window_end)
            radius = fmin(radius, side * (clamped_end - time) * rate);
    }
    return radius;
}

static void bake_blur(void *user, int64_t first_index, int count, double *points) {
    CurveFilter *filter = user;
    const ptrdiff_t channel_count = filter->source_params->channel_count;
    const double *source = read_source(filter, first_index, count);
    for (int i = 0; i < count; i++) {
        const double radius = filter->narrows_at_segment_ends
                                  ? radius_within_segment(filter, first_index + i)
                                  : filter->radius;
        average(source + i * channel_count, channel_count, fmax(radius, 1),
                points + i * channel_count);
    }
}

BakedCurve *curve_blur(Pool *pool, BakedCurve *source, double radius_seconds) {
    const double radius = seconds_to_points(source, radius_seconds);
    const CurveFilter filter = {.source = source, .radius = radius, .margin = (int)radius};
    return create_filtered_curve(pool, filter, bake_blur);
}

BakedCurve *curve_blur_within_segment(Pool *pool, BakedCurve *source, double radius_seconds) {
    const double radius = seconds_to_points(source, radius_seconds);
    const CurveFilter filter = {
        .source = source, .radius = radius, .margin = (int)radius, .narrows_at_segment_ends = true};
    return create_filtered_curve(pool, filter, bake_blur);
}

// ---- Upper envelope

// Averages a sliding maximum. The maximum's window is wider than the average's, so every value that
// is averaged is at least the source's at the centre. The pointers are to the channel's first
// value.
static void bake_envelope_channel(const CurveFilter *filter, const double *source, int count,
                                  double *results) {
    const ptrdiff_t stride = filter->source_params->channel_count;
    const int average_radius = (int)filter->radius;
    const int maximum_radius = filter->margin - average_radius;
    double *maxima = filter->maxima + average_radius;
    bool is_constant = true;
    for (int i = -average_radius; i < count + average_radius; i++) {
        const int window_first = i - maximum_radius;
        const int window_last = i + maximum_radius;
        // The maximum can only fall if the value that has just left the window was the largest.
        const bool needs_rescan =
            i == -average_radius || (source[(window_first - 1) * stride] == maxima[i - 1] &&
                                     source[window_last * stride] < maxima[i - 1]);
        double maximum = needs_rescan ? -INFINITY : maxima[i - 1];
        for (int j = needs_rescan ? window_first : window_last; j <= window_last; j++) {
            if (source[j * stride] > maximum)
                maximum = source[j * stride];
        }
        maxima[i] = maximum;
        is_constant &= maximum == maxima[-average_radius];
    }
    for (int i = 0; i < count; i++)
        average(maxima + i, 1, is_constant ? 1 : filter->radius, results + i * stride);
}

static void bake_envelope(void *user, int64_t first_index, int count, double *points) {
    CurveFilter *filter = user;
    const double *source = read_source(filter, first_index, count);
    for (int channel = 0; channel < filter->source_params->channel_count; channel++)
        bake_envelope_channel(filter, source + channel, count, points + channel);
}

BakedCurve *curve_upper_envelope(Pool *pool, BakedCurve *source, double radius_seconds) {
    const double radius = seconds_to_points(source, radius_seconds);
    const CurveFilter filter = {
        .source = source, .radius = radius, .margin = 2 * (int)radius + SPLINE_RADIUS};
    return create_filtered_curve(pool, filter, bake_envelope);
}

// ---- Rate limit

// The value half way between the highest curve under the source and the lowest curve over it, of
// those that change by at most `max_step` from point to point.
static double rate_limited_value(const double *centre, ptrdiff_t stride, int radius,
                                 double max_step) {
    double under = *centre;
    double over = *centre;
    for (int i = -radius; i <= radius; i++) {
        const double value = centre[i * stride];
        const double max_change = abs(i) * max_step;
        if (value + max_change < under)
            under = value + max_change;
        if (value - max_change > over)
            over = value - max_change;
    }
    return (under + over) / 2;
}

static void bake_rate_limit(void *user, int64_t first_index, int count, double *points) {
    CurveFilter *filter = user;
    const ptrdiff_t stride = filter->source_params->channel_count;
    const double *source = read_source(filter, first_index, count);
    for (int channel = 0; channel < stride; channel++) {
        const double *values = source + channel;
        const double max_step =
            filter->rate_limits[channel] / filter->source_params->points_per_second;
        bool is_within_limit = true;
        for (int i = 1 - filter->margin; i < count + filter->margin; i++)
            is_within_limit &= fabs(values[i * stride] - values[(i - 1) * stride]) <= max_step;
        const int radius = is_within_limit ? 0 : filter->margin;
        for (int i = 0; i < count; i++)
            points[i * stride + channel] =
                rate_limited_value(values + i * stride, stride, radius, max_step);
    }
}

BakedCurve *curve_limit_rate(Pool *pool, BakedCurve *source, const double *rate_limits,
                             double radius_seconds) {
    const CurveFilter filter = {.source = source,
                                .margin = (int)seconds_to_points(source, radius_seconds),
                                .rate_limits = rate_limits};
    return create_filtered_curve(pool, filter, bake_rate_limit);
}
