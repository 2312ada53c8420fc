// Finds the rows around a time, and interpolates between those that continuous motion joins.
#include "take/sample.h"

#include "take/curve.h"

// How far from 1 the squared length of a unit quaternion in floats may be.
static const double FLOAT_UNIT_TOLERANCE = 1e-6;

bool rt_rows_are_continuous(RowSpan rows, size_t index) {
    if (index == 0 || index >= rows.count)
        return false;
    const double *before = rows_at(rows, index - 1);
    const double *row = rows_at(rows, index);
    // A row flagged only as gone has no pose of its own. If it has recorded values too, the motion
    // runs on to it.
    return before[ROW_TIME] < row[ROW_TIME] && !(row_flags(before) & ROW_FLAG_GONE) &&
           !(row_flags(row) & ROW_FLAG_TELEPORT) && row_flags(row) != ROW_FLAG_GONE;
}

static RowSpan rows_around(Take *take, int track, SampleTime when) {
    return rt_take_rows(take, track, fmin(when.time, when.anchor),
                        fmax(when.time, when.anchor + SAMPLE_TIME_TOLERANCE));
}

RowSpan rt_sample_rows(Take *take, int track, SampleTime when, size_t *past_count) {
    RowSpan rows = rows_around(take, track, when);
    *past_count = rt_rows_count_until(rows, when.anchor + SAMPLE_TIME_TOLERANCE);
    return rows;
}

// The four rows around a time, which lies from rows[1] to rows[2].
typedef struct {
    const double *rows[4];
    CurveKnots knots;
    bool exists;
    bool is_between_rows; // if not, rows[1] alone gives the values, and the other rows are NULL
} Neighbourhood;

static Neighbourhood find_neighbourhood(RowSpan rows, DefinitionKind kind, SampleTime when) {
    size_t past_count = rt_rows_count_until(rows, when.anchor + SAMPLE_TIME_TOLERANCE);
    if (past_count == 0)
        return (Neighbourhood){.rows[1] =
                                   rows.count ? rows.first : rt_track_layout(kind)->initial_row};
    size_t index = past_count - 1;
    Neighbourhood around = {.exists = !(row_flags(rows_at(rows, index)) & ROW_FLAG_GONE)};
    // Walk from the anchor's row to the last row at or before the time, but never across a jump.
    while (rows_at(rows, index)[ROW_TIME] > when.time && rt_rows_are_continuous(rows, index))
        index--;
    while (rt_rows_are_continuous(rows, index + 1) &&
           rows_at(rows, index + 1)[ROW_TIME] <= when.time)
        index++;
    around.rows[1] = rows_at(rows, index);
    around.is_between_rows =
        when.time > around.rows[1][ROW_TIME] && rt_rows_are_continuous(rows, index + 1);
    if (around.is_between_rows) {
        around.knots.has_before = rt_rows_are_continuous(rows, index);
        around.knots.has_after = rt_rows_are_continuous(rows, index + 2);
        // An outer row that is missing repeats the inner one beside it.
        around.rows[0] = rows_at(rows, index - around.knots.has_before);
        around.rows[2] = rows_at(rows, index + 1);
        around.rows[3] = rows_at(rows, index + 1 + around.knots.has_after);
        for (int i = 0; i < 4; i++)
            around.knots.times[i] = around.rows[i][ROW_TIME];
    }
    return around;
}

static double interpolate_number(const Neighbourhood *around, size_t column, double time) {
    if (!around->is_between_rows)
        return around->rows[1][column];
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = around->rows[i][column];
    return rt_curve_interpolate_number(&around->knots, values, time);
}

static Vec3 interpolate_vector(const Neighbourhood *around, size_t column, double time) {
    return (Vec3){interpolate_number(around, column, time),
                  interpolate_number(around, column + 1, time),
                  interpolate_number(around, column + 2, time)};
}

// A game's own unit quaternions must come back unchanged, though they are unit only to a float's
// precision. Those rounded for a log are normalised.
static Quat stored_rotation(const double *row) {
    Quat rotation = quat_load(row + POSE_ROTATION);
    return fabs(quat_dot(rotation, rotation) - 1) < FLOAT_UNIT_TOLERANCE ? rotation
                                                                         : quat_normalize(rotation);
}

static Quat interpolate_rotation(const Neighbourhood *around, bool has_spin, double time) {
    if (!around->is_between_rows)
        return stored_rotation(around->rows[1]);
    Quat rotations[4];
    Vec3 spins[4] = {{0}};
    for (int i = 0; i < 4; i++) {
        rotations[i] = quat_normalize(quat_load(around->rows[i] + POSE_ROTATION));
        if (has_spin)
            spins[i] = vec_load(around->rows[i] + ENTITY_SPIN);
    }
    return rt_curve_interpolate_rotation(&around->knots, rotations, spins, time);
}

EntityPose rt_sample_entity(Take *take, int track, SampleTime when) {
    Neighbourhood around = find_neighbourhood(rows_around(take, track, when), KIND_ENTITY, when);
    return (EntityPose){.position = interpolate_vector(&around, POSE_POSITION, when.time),
                        .rotation = quat_normalize(interpolate_rotation(&around, true, when.time)),
                        .scale = interpolate_vector(&around, ENTITY_SCALE, when.time),
                        .exists = around.exists,
                        .is_spinning = vec_length(vec_load(around.rows[1] + ENTITY_SPIN)) > 0};
}

// Whether the entity exists once that many of its rows have happened.
static bool exists_after_rows(RowSpan rows, size_t past_count) {
    return past_count > 0 && !(row_flags(rows_at(rows, past_count - 1)) & ROW_FLAG_GONE);
}

bool rt_sample_exists_during(Take *take, int track, double from, double to) {
    // For most entities one instant gives the answer, which saves decoding the whole range.
    double middle = (from + to) / 2;
    RowSpan rows = rt_take_rows(take, track, middle, middle);
    if (exists_after_rows(rows, rt_rows_count_until(rows, middle)))
        return true;
    rows = rt_take_rows(take, track, from, to + SAMPLE_TIME_TOLERANCE);
    size_t last_count = rt_rows_count_until(rows, to + SAMPLE_TIME_TOLERANCE);
    for (size_t past_count = rt_rows_count_until(rows, from); past_count <= last_count;
         past_count++) {
        if (exists_after_rows(rows, past_count))
            return true;
    }
    return false;
}

View rt_rows_sample_camera(RowSpan rows, SampleTime when) {
    Neighbourhood around = find_neighbourhood(rows, KIND_CAMERA, when);
    return (View){.position = interpolate_vector(&around, POSE_POSITION, when.time),
                  .rotation = interpolate_rotation(&around, false, when.time),
                  .fov_degrees = interpolate_number(&around, CAMERA_FOV, when.time)};
}

View rt_sample_camera(Take *take, int track, SampleTime when) {
    return rt_rows_sample_camera(rows_around(take, track, when), when);
}

double rt_sample_ortho_height(Take *take, int track, SampleTime when) {
    Neighbourhood around = find_neighbourhood(rows_around(take, track, when), KIND_CAMERA, when);
    // A perspective projection and an orthographic one cannot be interpolated.
    around.is_between_rows = around.is_between_rows && around.rows[1][CAMERA_ORTHO_HEIGHT] > 0 &&
                             around.rows[2][CAMERA_ORTHO_HEIGHT] > 0;
    return interpolate_number(&around, CAMERA_ORTHO_HEIGHT, when.time);
}

const double *rt_sample_latest_row(Take *take, int track, double time) {
    if (track < 0)
        return NULL;
    RowSpan rows = rt_take_rows(take, track, time, time + SAMPLE_TIME_TOLERANCE);
    size_t past_count = rt_rows_count_until(rows, time + SAMPLE_TIME_TOLERANCE);
    return past_count ? rows_at(rows, past_count - 1) : NULL;
}

double rt_sample_input_level(Take *take, int track, double time) {
    const double *row = rt_sample_latest_row(take, track, time);
    return row ? row[INPUT_VALUE] : 0;
}

double rt_sample_input_delta(Take *take, int track, double after, double until) {
    if (track < 0)
        return 0;
    RowSpan rows = rt_take_rows(take, track, after, until + SAMPLE_TIME_TOLERANCE);
    double sum = 0;
    for (size_t i = rt_rows_count_until(rows, after + SAMPLE_TIME_TOLERANCE);
         i < rows.count && rows_at(rows, i)[ROW_TIME] <= until + SAMPLE_TIME_TOLERANCE; i++)
        sum += rows_at(rows, i)[INPUT_VALUE];
    return sum;
}

double rt_sample_trauma(Take *take, int track, double decay, double time) {
    const double *hit = rt_sample_latest_row(take, track, time);
    if (!hit)
        return 0;
    return retake_trauma_at((Trauma){.time = hit[ROW_TIME], .level = hit[TRAUMA_LEVEL]}, decay,
                            fmax(time, hit[ROW_TIME]));
}
