#include "import/path_repair.h"

#include "base/geometry.h"

static const double LONGEST_STALE = 1.5, LEAST_SPEED = 2; // seconds; metres a second
static const double STAIR_SECONDS = 4, SURGE_SECONDS = 0.8;

// Which of longitude and latitude differ: 1 or 2 for that one alone, 3 for both.
static int changed_coordinates(const double *a, const double *b) {
    return (a[1] != b[1]) + 2 * (a[2] != b[2]);
}

void path_join_split_fixes(DoubleArray *samples, size_t width) {
    static const double LONGEST_DELAY = 0.6; // seconds
    int late = 0;                            // the coordinate that came late the last time
    double late_step = 0;                    // and how far it moved
    for (size_t at = width; at < samples->count; at += width) {
        double *own = samples->items + at;
        const double *next = own + width;
        const int early = changed_coordinates(own - width, own);
        if (early != 1 && early != 2)
            continue;
        if (at + width == samples->count && late == 3 - early)
            own[late] += late_step; // the log ended before it came
        if (at + width < samples->count && changed_coordinates(own, next) == 3 - early &&
            next[0] - own[0] <= LONGEST_DELAY) {
            late = 3 - early;
            late_step = next[late] - own[late];
            own[late] = next[late];
        }
    }
}

static bool is_level_with(const double *a, const double *b) {
    return a[1] == b[1] && a[3] == b[3];
}

// Height often comes from another instrument, and so may go on changing.
void path_interpolate_stale_positions(DoubleArray *samples, size_t width) {
    const double *end = samples->items + samples->count;
    for (double *first = samples->items, *next; first < end; first = next) {
        for (next = first + width; next < end && is_level_with(first, next);)
            next += width;
        if (next == end || next == first + width)
            continue;
        double seconds = next[0] - first[0], metres = hypot(next[1] - first[1], next[3] - first[3]);
        bool is_height_stale = (next - width)[2] == first[2];
        for (double *own = first + width;
             seconds <= LONGEST_STALE && metres > LEAST_SPEED * seconds && own < next;
             own += width) {
            for (int i = 1; i <= 3; i++)
                own[i] = i == 2 && !is_height_stale
                             ? own[i]
                             : first[i] + (next[i] - first[i]) * (own[0] - first[0]) / seconds;
        }
    }
}

// The neighbours within so many seconds, as many on each side.
static size_t reach_of(const DoubleArray *samples, size_t width, size_t at, double seconds) {
    enum { MOST = 64 };
    size_t reach = 0;
    while (reach < MOST * width && reach + width <= at && at + reach + width < samples->count &&
           samples->items[at + reach + width] - samples->items[at - reach - width] <= 2 * seconds)
        reach += width;
    return reach;
}

typedef struct {
    Vec3 place, velocity;
} Fitted;

// By the parabola that is nearest to those, the nearer counting for more.
static Fitted fit_at(const double *own, size_t width, size_t reach) {
    double span = fmax(own[reach] - own[0], own[0] - own[-(ptrdiff_t)reach]) * 1.2, sums[5] = {0};
    Affine moments = {{0}};
    for (const double *other = own - reach; other <= own + reach; other += width) {
        double x = (other[0] - own[0]) / span, weight = 1 - x * x;
        Vec3 off = vec_sub(vec_load(other + 1), vec_load(own + 1));
        moments = (Affine){vec_add(moments.x, vec_scale(off, weight)),
                           vec_add(moments.y, vec_scale(off, weight * x)),
                           vec_add(moments.z, vec_scale(off, weight * x * x))};
        for (int power = 0; power < 5; power++) {
            sums[power] += weight;
            weight *= x;
        }
    }
    Affine inverse =
        rt_affine_inverse(&(Affine){vec_load(sums), vec_load(sums + 1), vec_load(sums + 2)});
    return (Fitted){vec_add(vec_load(own + 1), affine_transform_vector(&moments, inverse.x)),
                    vec_scale(affine_transform_vector(&moments, inverse.y), 1 / span)};
}

// `move` gives a sample's new place.
static void refit(DoubleArray *samples, size_t width, double seconds, double limit,
                  Vec3 (*move)(Vec3 place, Fitted fitted, double limit)) {
    Vec3 *places = rt_alloc(samples->count / width, sizeof *places);
    for (size_t at = 0; at < samples->count; at += width) {
        const double *own = samples->items + at;
        size_t reach = reach_of(samples, width, at, seconds);
        places[at / width] = reach > width && own[reach] > own[0]
                                 ? move(vec_load(own + 1), fit_at(own, width, reach), limit)
                                 : vec_load(own + 1);
    }
    for (size_t at = 0; at < samples->count; at += width)
        vec_store(places[at / width], samples->items + at + 1);
    free(places);
}

static Vec3 move_in_height(Vec3 place, Fitted fitted, double unit) {
    return (Vec3){place.x, clamp(fitted.place.y, place.y - unit / 2, place.y + unit / 2), place.z};
}

void path_smooth_height_steps(DoubleArray *samples, size_t width, double unit) {
    for (size_t at = 0; at < samples->count; at += width) {
        if (fabs(remainder(samples->items[at + 2], unit)) > 1e-6)
            return;
    }
    refit(samples, width, STAIR_SECONDS / 2, unit, move_in_height);
}

static Vec3 move_along(Vec3 place, Fitted fitted, double error) {
    double square = vec_dot(fitted.velocity, fitted.velocity);
    double early = square > LEAST_SPEED * LEAST_SPEED
                       ? vec_dot(vec_sub(fitted.place, place), fitted.velocity) / square
                       : 0;
    return vec_add(place, vec_scale(fitted.velocity, clamp(early, -error, error)));
}

void path_correct_time_rounding(DoubleArray *samples, size_t width, double error) {
    refit(samples, width, SURGE_SECONDS, error, move_along);
}
