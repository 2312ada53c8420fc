#include "camera/baked_curve.h"

#include <assert.h>

enum { USUAL_BLOCK = 32, FEWEST_SLOTS = 4 };

typedef struct {
    int64_t number;
    unsigned serial; // of the spell
    double *points;  // NULL while unused
} Slot;

struct BakedCurve {
    BakedCurveParams plan;
    Pool *pool;
    int block_shift;
    Slot *slots;       // NULL until a point is asked for
    size_t slot_count; // a power of two
};

BakedCurve *grid_create(Pool *pool, BakedCurveParams plan) {
    assert(plan.width <= GRID_MAX_WIDTH);
    BakedCurve *grid = POOL_NEW(pool, 1, BakedCurve);
    *grid = (BakedCurve){plan, pool};
    while (1 << grid->block_shift < (plan.block ? plan.block : USUAL_BLOCK))
        grid->block_shift++;
    grid->plan.block = 1 << grid->block_shift;
    grid_keep(grid, (int)(4 * plan.rate));
    return grid;
}

const BakedCurveParams *grid_plan(const BakedCurve *grid) {
    return &grid->plan;
}

void grid_keep(BakedCurve *grid, int points) {
    size_t count = FEWEST_SLOTS;
    while (count < (size_t)(points >> grid->block_shift) + 2)
        count *= 2;
    if (count > grid->slot_count) {
        grid->slots = NULL;
        grid->slot_count = count;
    }
}

const double *grid_point(BakedCurve *grid, int64_t index) {
    const BakedCurveParams *plan = &grid->plan;
    int64_t number = index >> grid->block_shift, first = number * plan->block;
    POOL_CACHE(grid->pool, grid->slots, grid->slot_count);
    Slot *slot = &grid->slots[(size_t)number & (grid->slot_count - 1)];
    if (!slot->points || slot->number != number || slot->serial != plan->spell->serial) {
        POOL_CACHE(grid->pool, slot->points, (size_t)plan->block * (size_t)plan->width);
        double *points = slot->points;
        slot->number = number;
        slot->serial = plan->spell->serial;
        if (plan->bake)
            plan->bake(plan->user, first, plan->block, points);
        for (int i = 0; plan->sample && i < plan->block; i++, points += plan->width)
            plan->sample(plan->user, (double)(first + i) / plan->rate, points);
    }
    return slot->points + (index - first) * plan->width;
}

void grid_read(BakedCurve *grid, int64_t first, int count, double *points) {
    const int width = grid->plan.width;
    for (int i = 0; i < count; i++, points += width) {
        const double *point = grid_point(grid, first + i);
        for (int j = 0; j < width; j++)
            points[j] = point[j];
        if (i > 0 && grid->plan.has_angle && fabs(points[0] - points[-width]) > PI)
            points[0] = points[-width] + remainder(points[0] - points[-width], 2 * PI);
        bool is_flipped = i > 0 && grid->plan.has_rotation &&
                          quat_dot(quat_load(points), quat_load(points - width)) < 0;
        for (int j = 0; is_flipped && j < 4; j++)
            points[j] = -points[j];
    }
}

void grid_sample(BakedCurve *grid, double time, double *point) {
    const int width = grid->plan.width;
    double place = time * grid->plan.rate, index = floor(place), u = place - index, v = 1 - u;
    const double weights[3] = {(4 + u * u * (3 * u - 6)) / 6, (4 + v * v * (3 * v - 6)) / 6,
                               u * u * u / 6};
    double points[4 * GRID_MAX_WIDTH] = {0};
    grid_read(grid, (int64_t)index - 1, 4, points);
    // Summing differences keeps a constant exact.
    for (int j = 0; j < width; j++) {
        point[j] = points[j];
        for (int i = 1; i < 4; i++)
            point[j] += (points[i * width + j] - points[j]) * weights[i - 1];
    }
}
