#include "take/sample.h"

#include "take/curve.h"

bool rt_rows_are_continuous(RowSpan rows, size_t index) {
    if (index == 0 || index >= rows.count)
        return false;
    const double *before = rows_at(rows, index - 1), *row = rows_at(rows, index);
    return before[ROW_TIME] < row[ROW_TIME] && !(row_flags(before) & ROW_FLAG_GONE) &&
           !(row_flags(row) & ROW_FLAG_TELEPORT) && row_flags(row) != ROW_FLAG_GONE;
}

static RowSpan rows_around(Take *take, int track, SampleTime moment) {
    return rt_take_rows(take, track, fmin(moment.time, moment.anchor),
                        fmax(moment.time, moment.anchor + SAMPLE_TIME_TOLERANCE));
}

RowSpan rt_sample_rows(Take *take, int track, SampleTime moment, size_t *passed) {
    RowSpan rows = rows_around(take, track, moment);
    *passed = rt_rows_count_until(rows, moment.anchor + SAMPLE_TIME_TOLERANCE);
    return rows;
}

// The rows around a moment. If the track is not `moving`, row[1] alone gives its values.
typedef struct {
    const double *row[4];
    CurveKnots knots;
    bool exists, moving;
} Span;

static Span span_in(RowSpan rows, DefinitionKind kind, SampleTime moment) {
    size_t passed = rt_rows_count_until(rows, moment.anchor + SAMPLE_TIME_TOLERANCE);
    if (passed == 0)
        return (Span){.row[1] = rows.count ? rows.first : rt_track_layout(kind)->initial_row};
    size_t at = passed - 1;
    Span span = {.exists = !(row_flags(rows_at(rows, at)) & ROW_FLAG_GONE)};
    while (rows_at(rows, at)[ROW_TIME] > moment.time && rt_rows_are_continuous(rows, at))
        at--;
    while (rt_rows_are_continuous(rows, at + 1) && rows_at(rows, at + 1)[ROW_TIME] <= moment.time)
        at++;
    span.row[1] = rows_at(rows, at);
    span.moving = moment.time > span.row[1][ROW_TIME] && rt_rows_are_continuous(rows, at + 1);
    if (span.moving) {
        span.knots.has_before = rt_rows_are_continuous(rows, at);
        span.knots.has_after = rt_rows_are_continuous(rows, at + 2);
        span.row[0] = rows_at(rows, at - span.knots.has_before);
        span.row[2] = rows_at(rows, at + 1);
        span.row[3] = rows_at(rows, at + 1 + span.knots.has_after);
        for (int i = 0; i < 4; i++)
            span.knots.times[i] = span.row[i][ROW_TIME];
    }
    return span;
}

static double number_in(const Span *span, size_t column, double time) {
    if (!span->moving)
        return span->row[1][column];
    double values[4];
    for (int i = 0; i < 4; i++)
        values[i] = span->row[i][column];
    return rt_curve_interpolate_number(&span->knots, values, time);
}

static Vec3 vector_in(const Span *span, size_t column, double time) {
    return (Vec3){number_in(span, column, time), number_in(span, column + 1, time),
                  number_in(span, column + 2, time)};
}

// A game's own unit quaternions must come back unchanged, though they are unit only to a float's
// precision. Those rounded for a log are normalised.
static Quat stored_rotation(const double *row) {
    Quat rotation = quat_load(row + POSE_ROTATION);
    return fabs(quat_dot(rotation, rotation) - 1) < 1e-6 ? rotation : quat_normalize(rotation);
}

static Quat rotation_in(const Span *span, bool has_spin, double time) {
    if (!span->moving)
        return stored_rotation(span->row[1]);
    Quat rotations[4];
    Vec3 spins[4] = {{0}};
    for (int i = 0; i < 4; i++) {
        rotations[i] = quat_normalize(quat_load(span->row[i] + POSE_ROTATION));
        if (has_spin)
            spins[i] = vec_load(span->row[i] + ENTITY_SPIN);
    }
    return rt_curve_interpolate_rotation(&span->knots, rotations, spins, time);
}

EntityPose rt_sample_entity(Take *take, int track, SampleTime moment) {
    Span span = span_in(rows_around(take, track, moment), KIND_ENTITY, moment);
    return (EntityPose){.position = vector_in(&span, POSE_POSITION, moment.time),
                        .rotation = quat_normalize(rotation_in(&span, true, moment.time)),
                        .scale = vector_in(&span, ENTITY_SCALE, moment.time),
                        .exists = span.exists,
                        .is_spinning = vec_length(vec_load(span.row[1] + ENTITY_SPIN)) > 0};
}

static bool exists_from(RowSpan rows, size_t passed) {
    return passed > 0 && !(row_flags(rows_at(rows, passed - 1)) & ROW_FLAG_GONE);
}

bool rt_sample_exists_during(Take *take, int track, double from, double to) {
    // One instant settles it for what lives on, and spares decoding the whole stretch.
    double middle = (from + to) / 2;
    RowSpan rows = rt_take_rows(take, track, middle, middle);
    if (exists_from(rows, rt_rows_count_until(rows, middle)))
        return true;
    rows = rt_take_rows(take, track, from, to + SAMPLE_TIME_TOLERANCE);
    size_t last = rt_rows_count_until(rows, to + SAMPLE_TIME_TOLERANCE);
    for (size_t passed = rt_rows_count_until(rows, from); passed <= last; passed++) {
        if (exists_from(rows, passed))
            return true;
    }
    return false;
}

View rt_rows_sample_camera(RowSpan rows, SampleTime moment) {
    Span span = span_in(rows, KIND_CAMERA, moment);
    return (View){.position = vector_in(&span, POSE_POSITION, moment.time),
                  .rotation = rotation_in(&span, false, moment.time),
                  .fov_degrees = number_in(&span, CAMERA_FOV, moment.time)};
}

View rt_sample_camera(Take *take, int track, SampleTime moment) {
    return rt_rows_sample_camera(rows_around(take, track, moment), moment);
}

double rt_sample_ortho_height(Take *take, int track, SampleTime moment) {
    Span span = span_in(rows_around(take, track, moment), KIND_CAMERA, moment);
    // There is no half way between a perspective and none.
    span.moving =
        span.moving && span.row[1][CAMERA_ORTHO_HEIGHT] > 0 && span.row[2][CAMERA_ORTHO_HEIGHT] > 0;
    return number_in(&span, CAMERA_ORTHO_HEIGHT, moment.time);
}

const double *rt_sample_latest_row(Take *take, int track, double time) {
    if (track < 0)
        return NULL;
    RowSpan rows = rt_take_rows(take, track, time, time + SAMPLE_TIME_TOLERANCE);
    size_t passed = rt_rows_count_until(rows, time + SAMPLE_TIME_TOLERANCE);
    return passed ? rows_at(rows, passed - 1) : NULL;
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
    return retake_trauma_at((Trauma){hit[ROW_TIME], hit[TRAUMA_LEVEL]}, decay,
                            fmax(time, hit[ROW_TIME]));
}
