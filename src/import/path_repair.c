// Repairs split, stale and quantised positions, the last by local regression.
#include "import/path_repair.h"

#include "base/geometry.h"

static const double MIN_SPEED = 2; // metres a second; anything slower may really have stopped

// ---- Split fixes

enum { NO_COLUMN = 0, LONGITUDE_COLUMN = PATH_POSITION, LATITUDE_COLUMN };

// The column of the coordinate that differs between the samples, or NO_COLUMN if both or neither
// do.
static int sole_changed_column(const double *a, const double *b) {
    const bool has_new_longitude = a[LONGITUDE_COLUMN] != b[LONGITUDE_COLUMN];
    const bool has_new_latitude = a[LATITUDE_COLUMN] != b[LATITUDE_COLUMN];
    if (has_new_longitude == has_new_latitude)
        return NO_COLUMN;
    return has_new_longitude ? LONGITUDE_COLUMN : LATITUDE_COLUMN;
}

void path_join_split_fixes(DoubleArray *samples, size_t width) {
    static const double MAX_DELAY_SECONDS = 0.6;
    // The coordinate that came late in the latest split fix, and how far it moved.
    int late_column = NO_COLUMN;
    double late_step = 0;
    for (size_t at = width; at < samples->count; at += width) {
        double *sample = samples->items + at;
        const int early_column = sole_changed_column(sample - width, sample);
        if (early_column == NO_COLUMN)
            continue;
        const int other_column =
            early_column == LONGITUDE_COLUMN ? LATITUDE_COLUMN : LONGITUDE_COLUMN;
        const double *next = sample + width;
        if (at + width == samples->count) { // the log ended before the other coordinate came
            if (late_column == other_column)
                sample[late_column] += late_step;
        } else if (sole_changed_column(sample, next) == other_column &&
                   next[PATH_TIME] - sample[PATH_TIME] <= MAX_DELAY_SECONDS) {
            late_column = other_column;
            late_step = next[late_column] - sample[late_column];
            sample[late_column] = next[late_column];
        }
    }
}

// ---- Stale positions

static bool has_same_horizontal_position(const double *a, const double *b) {
    return a[PATH_X] == b[PATH_X] && a[PATH_Z] == b[PATH_Z];
}

// The samples between `first` and `next` repeat the horizontal position of `first`. Height often
// comes from another instrument, and so may go on changing.
static void interpolate_if_stale(double *first, const double *next, size_t width) {
    static const double MAX_STALE_SECONDS = 1.5;
    const double seconds = next[PATH_TIME] - first[PATH_TIME];
    const double metres = hypot(next[PATH_X] - first[PATH_X], next[PATH_Z] - first[PATH_Z]);
    if (!(seconds <= MAX_STALE_SECONDS && metres > MIN_SPEED * seconds))
        return;
    const bool is_height_stale = (next - width)[PATH_Y] == first[PATH_Y];
    for (double *sample = first + width; sample < next; sample += width) {
        const double elapsed = sample[PATH_TIME] - first[PATH_TIME];
        for (int column = PATH_X; column <= PATH_Z; column++) {
            if (column != PATH_Y || is_height_stale)
                sample[column] = first[column] + (next[column] - first[column]) * elapsed / seconds;
        }
    }
}

void path_interpolate_stale_positions(DoubleArray *samples, size_t width) {
    size_t first = 0; // the offset of the first sample at the current position
    for (size_t next = width; next < samples->count; next += width) {
        if (has_same_horizontal_position(samples->items + first, samples->items + next))
            continue;
        if (next > first + width)
            interpolate_if_stale(samples->items + first, samples->items + next, width);
        first = next;
    }
}

// ---- Smoothing

// How many samples on each side of the one at offset `at` fit in a window of twice
// `radius_seconds`.
static size_t count_neighbours(const DoubleArray *samples, size_t width, size_t at,
                               double radius_seconds) {
    enum { MAX_NEIGHBOURS = 64 };
    const double *times = samples->items + PATH_TIME;
    size_t count = 0;
    for (; count < MAX_NEIGHBOURS; count++) {
        const size_t offset = (count + 1) * width;
        if (offset > at || at + offset >= samples->count ||
            !(times[at + offset] - times[at - offset] <= 2 * radius_seconds))
            break;
    }
    return count;
}

typedef struct {
    Vec3 position, velocity;
} FittedMotion;

// Fits a parabola by least squares to the samples from `first` to `last`, with nearer ones weighted
// more, and evaluates it at `centre`.
static FittedMotion fit_parabola(const double *first, const double *centre, const double *last,
                                 size_t width) {
    static const double WINDOW_MARGIN = 1.2; // so that the furthest sample keeps some weight
    const double radius_seconds =
        fmax(last[PATH_TIME] - centre[PATH_TIME], centre[PATH_TIME] - first[PATH_TIME]) *
        WINDOW_MARGIN;
    double power_sums[5] = {0}; // of the weight times each power of x
    // Each Affine here is only a 3x3 matrix. These columns sum the weighted offsets times 1, x and
    // x².
    Affine moments = {0};
    for (const double *sample = first; sample <= last; sample += width) {
        const double x = (sample[PATH_TIME] - centre[PATH_TIME]) / radius_seconds;
        const double weight = 1 - x * x;
        const Vec3 offset = vec_sub(path_row_position(sample), path_row_position(centre));
        moments.x = vec_add(moments.x, vec_scale(offset, weight));
        moments.y = vec_add(moments.y, vec_scale(offset, weight * x));
        moments.z = vec_add(moments.z, vec_scale(offset, weight * x * x));
        double term = weight;
        for (size_t power = 0; power < COUNT_OF(power_sums); power++) {
            power_sums[power] += term;
            term *= x;
        }
    }
    const Affine normal_equations = {
        .x = vec_load(power_sums), .y = vec_load(power_sums + 1), .z = vec_load(power_sums + 2)};
    const Affine inverse = rt_affine_inverse(&normal_equations);
    return (FittedMotion){
        .position =
            vec_add(path_row_position(centre), affine_transform_vector(&moments, inverse.x)),
        .velocity = vec_scale(affine_transform_vector(&moments, inverse.y), 1 / radius_seconds),
    };
}

// Returns a sample's new position, which `limit` keeps near to the recorded one.
typedef Vec3 PositionCorrection(Vec3 position, FittedMotion fit, double limit);

static void correct_positions(DoubleArray *samples, size_t width, double radius_seconds,
                              PositionCorrection *correct, double limit) {
    enum { MIN_NEIGHBOURS = 2 };
    Vec3 *positions = rt_alloc(samples->count / width, sizeof *positions);
    for (size_t at = 0; at < samples->count; at += width) {
        const double *sample = samples->items + at;
        const size_t neighbour_count = count_neighbours(samples, width, at, radius_seconds);
        const double *first = sample - neighbour_count * width;
        const double *last = sample + neighbour_count * width;
        Vec3 position = path_row_position(sample);
        if (neighbour_count >= MIN_NEIGHBOURS && last[PATH_TIME] > sample[PATH_TIME])
            position = correct(position, fit_parabola(first, sample, last, width), limit);
        positions[at / width] = position;
    }
    for (size_t at = 0; at < samples->count; at += width)
        vec_store(positions[at / width], samples->items + at + PATH_POSITION);
    free(positions);
}

static Vec3 correct_height(Vec3 position, FittedMotion fit, double unit_metres) {
    position.y = clamp(fit.position.y, position.y - unit_metres / 2, position.y + unit_metres / 2);
    return position;
}

void path_smooth_height_steps(DoubleArray *samples, size_t width, double unit_metres) {
    static const double RADIUS_SECONDS = 2, TOLERANCE_METRES = 1e-6;
    for (size_t at = 0; at < samples->count; at += width) {
        if (fabs(remainder(samples->items[at + PATH_Y], unit_metres)) > TOLERANCE_METRES)
            return;
    }
    correct_positions(samples, width, RADIUS_SECONDS, correct_height, unit_metres);
}

static Vec3 correct_along_path(Vec3 position, FittedMotion fit, double max_error_seconds) {
    const double speed_squared = vec_dot(fit.velocity, fit.velocity);
    double error_seconds = 0;
    if (speed_squared > MIN_SPEED * MIN_SPEED)
        error_seconds = vec_dot(vec_sub(fit.position, position), fit.velocity) / speed_squared;
    error_seconds = clamp(error_seconds, -max_error_seconds, max_error_seconds);
    return vec_add(position, vec_scale(fit.velocity, error_seconds));
}

void path_correct_time_rounding(DoubleArray *samples, size_t width, double max_error_seconds) {
    static const double RADIUS_SECONDS = 0.8;
    correct_positions(samples, width, RADIUS_SECONDS, correct_along_path, max_error_seconds);
}
