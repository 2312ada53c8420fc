// Finds the runs in an ACMI file, and puts its lines in time order. A run is one recording.
//
// A file's clock can go back for two reasons. The format lets frames come out of order, and those
// are sorted. But a logger that appends a second run starts its clock again, and sorting would
// interleave the two. They are told apart by whether an object would be in two places at once.
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "base/search.h"
#include "base/sort.h"
#include "import/acmi/fields.h"
#include "import/acmi/lines.h"

static const double SECONDS_BETWEEN_RUNS = 0.001;

// The first line cannot follow a step back of the clock, so its index is free to mean "none".
enum { NO_LINE = 0 };

// ---- Rough trajectories

enum { COORDINATE_COUNT = 5 };

// A degree of longitude is taken at 50 degrees north.
static const struct {
    AcmiTransformField field;
    double metres_per_unit;
} coordinates[COORDINATE_COUNT] = {
    {T_LONGITUDE, 70e3}, {T_LATITUDE, 111e3}, {T_ALTITUDE, 1}, {T_U, 1}, {T_V, 1}};

typedef struct {
    double time;
    double metres[COORDINATE_COUNT]; // each is NAN until the file gives it
} TrajectoryPoint;

typedef ARRAY(TrajectoryPoint) ObjectTrajectory; // in time order

// Whether no aircraft could be at `point` and also fly the trajectory, which is not empty.
static bool conflicts_with(const ObjectTrajectory *trajectory, const TrajectoryPoint *point) {
    static const double TOLERANCE_METRES = 10;
    static const double MAX_ACCELERATION = 90; // metres a second squared
    const TrajectoryPoint *points = trajectory->items;
    const size_t last = trajectory->count - 1;
    if (point->time < points[0].time || point->time > points[last].time)
        return false;
    // The search leaves out the last point, so that the segment that it finds has an end.
    const size_t index = keys_last_at_or_before(SORTED_KEYS(points, last, time), point->time);
    const TrajectoryPoint *before = &points[index];
    const TrajectoryPoint *after = last > 0 ? before + 1 : before;
    const double since = point->time - before->time;
    const double until = after->time - point->time;
    for (int i = 0; i < COORDINATE_COUNT; i++) {
        const double step = after->metres[i] - before->metres[i];
        double expected = before->metres[i];
        if (since > 0)
            expected += step * since / (since + until);
        double tolerance = TOLERANCE_METRES + MAX_ACCELERATION / 2 * since * until;
        // Between two points, rounded times and stale positions add up to half a step.
        if (since * until > 0)
            tolerance += fabs(step) / 2;
        if (fabs(point->metres[i] - expected) > tolerance)
            return true;
    }
    return false;
}

// A point that is earlier than the trajectory's last is ignored, and one at that time replaces it.
static void extend_trajectory(ObjectTrajectory *trajectory, TrajectoryPoint point) {
    if (trajectory->count) {
        const TrajectoryPoint *last = &trajectory->items[trajectory->count - 1];
        if (point.time < last->time)
            return;
        for (int i = 0; i < COORDINATE_COUNT; i++) {
            if (isnan(point.metres[i]))
                point.metres[i] = last->metres[i];
        }
        if (point.time == last->time)
            trajectory->count--;
    }
    PUSH(*trajectory, point);
}

// ---- Scanning one run

// An overlap is the lines from where the clock goes back until it has caught up. All zeroes is no
// overlap.
typedef struct {
    size_t first_frame;   // the line at which a new run would start, or NO_LINE
    double max_step_back; // the most seconds that the clock has gone back at once
    double latest_time;   // of its frames
    size_t frame_count;
    size_t known_point_count; // of objects that the run has
    size_t new_point_count;   // of objects that the run lacks
    size_t conflict_count;    // of frames in which an object is not where the run has it
    double last_conflict_time;
    bool follows_header;   // a FileType or FileVersion line is just before its first frame
    bool follows_new_date; // likewise, a changed ReferenceTime
} ClockOverlap;

// What has been read of one run.
typedef struct {
    NameMap trajectories_by_id;
    ARRAY(ObjectTrajectory) trajectories;
    double time;                       // of the current frame
    double earliest_time, latest_time; // of the frames outside overlaps
    size_t frame_count;                // of those frames
    char *date;                        // the latest ReferenceTime, or NULL
    // These two are about the lines since the last frame.
    bool has_seen_header;
    bool has_seen_new_date;
    ClockOverlap overlap;
} RunScan;

static void run_scan_free(RunScan *scan) {
    EACH (trajectory, scan->trajectories)
        free(trajectory->items);
    free(scan->trajectories.items);
    free(scan->date);
    rt_name_map_free(&scan->trajectories_by_id);
}

static bool is_in_overlap(const RunScan *scan) {
    return scan->overlap.first_frame != NO_LINE;
}

static ObjectTrajectory *find_or_add_trajectory(RunScan *scan, uint64_t id) {
    const AcmiIdKey key = acmi_id_key(id);
    int index = rt_name_map_find(&scan->trajectories_by_id, key.text);
    if (index < 0) {
        index = (int)scan->trajectories.count;
        rt_name_map_set(&scan->trajectories_by_id, key.text, index);
        PUSH(scan->trajectories, (ObjectTrajectory){0});
    }
    return &scan->trajectories.items[index];
}

static void scan_point(RunScan *scan, uint64_t id, TrajectoryPoint point) {
    ObjectTrajectory *trajectory = find_or_add_trajectory(scan, id);
    ClockOverlap *overlap = &scan->overlap;
    const bool is_known_time =
        trajectory->count && point.time <= trajectory->items[trajectory->count - 1].time;
    if (is_in_overlap(scan) && is_known_time) {
        overlap->known_point_count++;
        const bool is_frame_counted =
            overlap->conflict_count && point.time == overlap->last_conflict_time;
        if (!is_frame_counted && conflicts_with(trajectory, &point)) {
            overlap->conflict_count++;
            overlap->last_conflict_time = point.time;
        }
        return;
    }
    if (is_in_overlap(scan) && !trajectory->count)
        overlap->new_point_count++;
    extend_trajectory(trajectory, point);
}

static void scan_date(RunScan *scan, const char *line) {
    char *date = acmi_copy_property(line, "ReferenceTime");
    if (!date)
        return;
    scan->has_seen_new_date = scan->date && strcmp(scan->date, date) != 0;
    free(scan->date);
    scan->date = date;
}

static void scan_transform(RunScan *scan, uint64_t id, const char *line) {
    char *text = acmi_copy_property(line, "T");
    AcmiTransform transform;
    if (text && acmi_read_transform(text, &transform, &(Report){0})) {
        TrajectoryPoint point = {.time = scan->time};
        for (int i = 0; i < COORDINATE_COUNT; i++) {
            const AcmiTransformField field = coordinates[i].field;
            point.metres[i] = transform_has_field(&transform, field)
                                  ? transform.values[field] * coordinates[i].metres_per_unit
                                  : NAN;
        }
        scan_point(scan, id, point);
    }
    free(text);
}

static void scan_data_line(RunScan *scan, const char *line) {
    char *end;
    const uint64_t id = strtoull(line, &end, 16);
    if (*end != ',')
        return;
    if (id == 0)
        scan_date(scan, line);
    else if (isfinite(scan->time))
        scan_transform(scan, id, line);
}

static void scan_frame(RunScan *scan, size_t line_index, double time) {
    ClockOverlap *overlap = &scan->overlap;
    const double step_back = scan->time - time;
    // A step back starts an overlap, or restarts one that has no conflict yet. A much smaller step
    // than the overlap's own does not, since it may be a slip within the new run.
    if (step_back > 0 && !overlap->conflict_count && step_back >= overlap->max_step_back / 2)
        *overlap = (ClockOverlap){.first_frame = line_index,
                                  .max_step_back = fmax(step_back, overlap->max_step_back),
                                  .latest_time = time,
                                  .follows_header = scan->has_seen_header,
                                  .follows_new_date = scan->has_seen_new_date};
    if (is_in_overlap(scan)) {
        overlap->frame_count++;
        overlap->latest_time = fmax(overlap->latest_time, time);
    } else {
        scan->frame_count++;
        scan->earliest_time = fmin(scan->earliest_time, time);
        scan->latest_time = time;
    }
    scan->time = time;
    scan->has_seen_header = false;
    scan->has_seen_new_date = false;
}

static bool is_new_run(const ClockOverlap *overlap) {
    return overlap->conflict_count >= 2 || overlap->follows_new_date ||
           (overlap->follows_header && overlap->known_point_count);
}

// Whether the overlap has the run's own objects, and ends long before the run began.
static bool is_overlap_long_before_run(const RunScan *scan) {
    static const double MIN_GAP_FRAMES = 5, MIN_FRAME_SECONDS = 1;
    const ClockOverlap *overlap = &scan->overlap;
    if (overlap->frame_count < 2 || overlap->known_point_count < 2 || scan->frame_count < 2)
        return false;
    const double frame_seconds =
        (scan->latest_time - scan->earliest_time) / (double)(scan->frame_count - 1);
    return scan->earliest_time - overlap->latest_time >
           MIN_GAP_FRAMES * fmax(frame_seconds, MIN_FRAME_SECONDS);
}

// Whether sorting the overlap into the run is a guess: it disagrees with the run, or it may be a
// run of other objects.
static bool is_overlap_doubtful(const RunScan *scan) {
    const ClockOverlap *overlap = &scan->overlap;
    const bool has_only_new_objects = overlap->new_point_count && !overlap->known_point_count;
    const bool goes_far_back =
        overlap->max_step_back > (scan->latest_time - scan->earliest_time) / 2;
    return overlap->conflict_count ||
           (overlap->frame_count >= 3 && has_only_new_objects && goes_far_back);
}

// Accepts any overlap as part of the run, and returns true; or returns false if it is another run.
static bool close_overlap(RunScan *scan, size_t *first_doubtful_frame) {
    if (!is_in_overlap(scan))
        return true;
    if (is_overlap_long_before_run(scan))
        return false;
    if (*first_doubtful_frame == NO_LINE && is_overlap_doubtful(scan))
        *first_doubtful_frame = scan->overlap.first_frame;
    scan->overlap = (ClockOverlap){0};
    return true;
}

// Returns whether another run follows, which then starts at the overlap's first frame.
static bool scan_run(RunScan *scan, const AcmiLines *lines, size_t first,
                     size_t *first_doubtful_frame) {
    for (size_t i = first; i < lines->count; i++) {
        const AcmiLine *line = &lines->items[i];
        if (line->kind == ACMI_LINE_FRAME) {
            if (line->time > scan->latest_time && !close_overlap(scan, first_doubtful_frame))
                return true;
            scan_frame(scan, i, line->time);
        } else if (line->kind == ACMI_LINE_HEADER) {
            scan->has_seen_header = true;
        } else {
            scan_data_line(scan, line->text);
        }
        if (is_new_run(&scan->overlap))
            return true;
    }
    return !close_overlap(scan, first_doubtful_frame);
}

// The first frame of the run after the one that starts at line `first`, or else the count of lines.
// `*first_doubtful_frame` gets the first frame that is sorted in on a guess, unless it has one.
static size_t find_next_run(const AcmiLines *lines, size_t first, size_t *first_doubtful_frame) {
    RunScan scan = {.time = -INFINITY, .earliest_time = INFINITY, .latest_time = -INFINITY};
    const bool has_next_run = scan_run(&scan, lines, first, first_doubtful_frame);
    const size_t next_run = has_next_run ? scan.overlap.first_frame : lines->count;
    run_scan_free(&scan);
    return next_run;
}

// ---- Ordering

// A run's header and reference lines come before its first frame.
static size_t first_line_of_run(const AcmiLines *lines, size_t first_frame) {
    size_t first = first_frame;
    for (size_t i = first_frame; i-- > 0 && lines->items[i].kind != ACMI_LINE_FRAME;) {
        const AcmiLine *line = &lines->items[i];
        if (line->kind == ACMI_LINE_HEADER ||
            strncmp(line->text, "0,Reference", strlen("0,Reference")) == 0)
            first = i;
    }
    return first;
}

// The run's lines are those from `first` up to `end`. Those before its first frame get its earliest
// time. A run after the first is shifted to follow `*end_time`, which becomes this run's.
static void assign_run_times(AcmiLines *lines, size_t first, size_t end, size_t run,
                             double *end_time) {
    double earliest_time = INFINITY;
    for (size_t i = first; i < end; i++) {
        if (lines->items[i].kind == ACMI_LINE_FRAME)
            earliest_time = fmin(earliest_time, lines->items[i].time);
    }
    if (!isfinite(earliest_time))
        earliest_time = 0;
    const double start_time = *end_time + SECONDS_BETWEEN_RUNS;
    bool has_seen_frame = false;
    for (size_t i = first; i < end; i++) {
        AcmiLine *line = &lines->items[i];
        has_seen_frame |= line->kind == ACMI_LINE_FRAME;
        if (!has_seen_frame)
            line->time = earliest_time;
        if (run > 0)
            line->time = start_time + (line->time - earliest_time);
        line->run = run;
        *end_time = fmax(*end_time, line->time);
    }
}

// By time, and then in the file's order.
static int compare_lines(const void *first, const void *second) {
    const AcmiLine *a = first;
    const AcmiLine *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool is_in_time_order(const AcmiLines *lines) {
    for (size_t i = 1; i < lines->count; i++) {
        if (lines->items[i].time < lines->items[i - 1].time)
            return false;
    }
    return true;
}

void acmi_order_lines(AcmiLines *lines, const char *path, Report *report) {
    double end_time = -INFINITY;
    if (is_in_time_order(lines)) {
        assign_run_times(lines, 0, lines->count, 0, &end_time);
        return;
    }
    size_t run_count = 0;
    size_t second_run_frame = NO_LINE;
    size_t first_doubtful_frame = NO_LINE;
    for (size_t first = 0; first < lines->count; run_count++) {
        const size_t next_run = find_next_run(lines, first, &first_doubtful_frame);
        const size_t end = next_run < lines->count ? first_line_of_run(lines, next_run) : next_run;
        if (run_count == 0)
            second_run_frame = next_run;
        assign_run_times(lines, first, end, run_count, &end_time);
        first = end;
    }
    if (run_count > 1)
        rt_warn(report,
                "%s:%zu: the clock starts again, so the file holds %zu runs; they are played in "
                "turn",
                path, lines->items[second_run_frame].number, run_count);
    if (first_doubtful_frame != NO_LINE)
        rt_warn(report,
                "%s:%zu: the clock goes back, and what follows is sorted in with what came "
                "before; if it is another run, cut the file in two there",
                path, lines->items[first_doubtful_frame].number);
    stable_sort(lines->items, lines->count, sizeof *lines->items, compare_lines);
}
