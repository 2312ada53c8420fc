// Bakes a curve's points on demand, into a direct-mapped cache of blocks, and interpolates them.
#include "camera/baked_curve.h"

#include <assert.h>

enum { DEFAULT_BLOCK_SIZE = 32, MIN_CACHED_BLOCKS = 4, SPLINE_POINTS = 4 };

static const double DEFAULT_CACHED_SECONDS = 4;

typedef struct {
    int64_t block_index;
    unsigned segment_generation;
    double *points; // NULL until a block is baked here
} CurveBlock;

struct BakedCurve {
    BakedCurveParams params;
    Pool *pool;
    int block_size_log2;
    CurveBlock *blocks; // NULL until a point is asked for
    size_t block_count; // a power of two
};

BakedCurve *baked_curve_create(Pool *pool, BakedCurveParams params) {
    assert(params.channel_count <= MAX_CURVE_CHANNELS);
    assert((params.bake_point != NULL) != (params.bake_block != NULL));
    BakedCurve *curve = POOL_NEW(pool, 1, BakedCurve);
    *curve = (BakedCurve){.params = params, .pool = pool};
    const int min_block_size = params.block_size ? params.block_size : DEFAULT_BLOCK_SIZE;
    while (1 << curve->block_size_log2 < min_block_size)
        curve->block_size_log2++;
    curve->params.block_size = 1 << curve->block_size_log2;
    baked_curve_reserve(curve, (int)(DEFAULT_CACHED_SECONDS * params.points_per_second));
    return curve;
}

const BakedCurveParams *baked_curve_params(const BakedCurve *curve) {
    return &curve->params;
}

void baked_curve_reserve(BakedCurve *curve, int point_count) {
    // A range of points may start and end part of the way through a block.
    const size_t needed_count = (size_t)(point_count >> curve->block_size_log2) + 2;
    size_t block_count = MIN_CACHED_BLOCKS;
    while (block_count < needed_count)
        block_count *= 2;
    if (block_count > curve->block_count) {
        curve->blocks = NULL; // the pool frees the smaller array
        curve->block_count = block_count;
    }
}

static void bake_block(BakedCurve *curve, CurveBlock *block, int64_t block_index) {
    const BakedCurveParams *params = &curve->params;
    const int64_t first_index = block_index * params->block_size;
    POOL_ENSURE_CACHE(curve->pool, block->points,
                      (size_t)params->block_size * (size_t)params->channel_count);
    block->block_index = block_index;
    block->segment_generation = params->segment->generation;
    if (params->bake_block) {
        params->bake_block(params->user, first_index, params->block_size, block->points);
        return;
    }
    double *point = block->points;
    for (int i = 0; i < params->block_size; i++) {
        const double time = (double)(first_index + i) / params->points_per_second;
        params->bake_point(params->user, time, point);
        point += params->channel_count;
    }
}

const double *baked_curve_point(BakedCurve *curve, int64_t index) {
    const BakedCurveParams *params = &curve->params;
    const int64_t block_index = index >> curve->block_size_log2;
    POOL_ENSURE_CACHE(curve->pool, curve->blocks, curve->block_count);
    CurveBlock *block = &curve->blocks[(size_t)block_index & (curve->block_count - 1)];
    if (!block->points || block->block_index != block_index ||
        block->segment_generation != params->segment->generation)
        bake_block(curve, block, block_index);
    return block->points + (index - block_index * params->block_size) * params->channel_count;
}

static void unwrap_point(const BakedCurveParams *params, const double *previous, double *point) {
    if (params->starts_with_angle && fabs(point[0] - previous[0]) > PI)
        point[0] = previous[0] + remainder(point[0] - previous[0], 2 * PI);
    if (params->starts_with_rotation && quat_dot(quat_load(point), quat_load(previous)) < 0) {
        for (int channel = 0; channel < 4; channel++)
            point[channel] = -point[channel];
    }
}

void baked_curve_read(BakedCurve *curve, int64_t first_index, int count, double *points) {
    const ptrdiff_t channel_count = curve->params.channel_count;
    for (int i = 0; i < count; i++) {
        const double *source = baked_curve_point(curve, first_index + i);
        double *point = points + i * channel_count;
        for (int channel = 0; channel < channel_count; channel++)
            point[channel] = source[channel];
        if (i > 0)
            unwrap_point(&curve->params, point - channel_count, point);
    }
}

void baked_curve_evaluate(BakedCurve *curve, double time, double *point) {
    const int channel_count = curve->params.channel_count;
    const double fractional_index = time * curve->params.points_per_second;
    const double index = floor(fractional_index);
    const double u = fractional_index - index;
    const double v = 1 - u;
    // These weigh the last three points. Summing differences from the first keeps a constant exact.
    const double weights[SPLINE_POINTS - 1] = {(4 + u * u * (3 * u - 6)) / 6,
                                               (4 + v * v * (3 * v - 6)) / 6, u * u * u / 6};
    double points[SPLINE_POINTS * MAX_CURVE_CHANNELS] = {0};
    baked_curve_read(curve, (int64_t)index - 1, SPLINE_POINTS, points);
    for (int channel = 0; channel < channel_count; channel++) {
        const double first = points[channel];
        point[channel] = first;
        for (int i = 1; i < SPLINE_POINTS; i++)
            point[channel] += (points[i * channel_count + channel] - first) * weights[i - 1];
    }
}

double baked_curve_evaluate_scalar(BakedCurve *curve, double time) {
    assert(curve->params.channel_count == 1);
    double value;
    baked_curve_evaluate(curve, time, &value);
    return value;
}

Vec3 baked_curve_evaluate_vector(BakedCurve *curve, double time) {
    assert(curve->params.channel_count == 3);
    double point[3];
    baked_curve_evaluate(curve, time, point);
    return vec_load(point);
}
