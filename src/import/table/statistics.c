// Estimates how an entity moves, from probes that are spread over its samples or keyframes.
#include "base/statistics.h"

#include "import/table/table.h"

// Whether `offset` points clearly to one side of `line`, seen from above, so that the path is
// curved. Both vectors are from the path's first position.
static bool is_off_line(Vec3 line, Vec3 offset) {
    static const double MIN_DEVIATION = 0.02; // as a fraction of the longer vector
    return fabs(vec_cross(line, offset).y) >
           MIN_DEVIATION * fmax(vec_dot(offset, offset), vec_dot(line, line));
}

// The index of the first record after `index` whose time is not `time`, or the count of records.
static size_t next_with_other_time(SpoolReader *reader, size_t index, double time) {
    size_t next = index + 1;
    while (next < reader->spool->count && spool_read(reader, next)[PATH_TIME] == time)
        next++;
    return next;
}

// Each probe is the step from one record to the next that has another time.
MotionStatistics motion_statistics(const Spool *path) {
    MotionStatistics statistics = {.bounds = BOX_EMPTY};
    // Only samples with three angles have this width; keyframes never do.
    const bool has_euler_angles = path->width == SAMPLE_ROTATION + 3;
    const size_t stride = path->count / MAX_PROBES + 1;
    SpoolReader reader = {.spool = path};
    double time_steps[MAX_PROBES];
    double speeds[MAX_PROBES];
    size_t probe_count = 0;
    Vec3 first_position = {0};
    Vec3 furthest_offset = {0}; // horizontal, from the first position
    size_t index = 0;
    while (index < path->count) {
        const double *record = spool_read(&reader, index);
        const double time = record[PATH_TIME];
        const Vec3 position = path_row_position(record);
        statistics.bounds = rt_box_union(statistics.bounds, (Box){position, position});
        for (int i = 0; has_euler_angles && i < 3; i++)
            statistics.max_angle = fmax(statistics.max_angle, fabs(record[SAMPLE_ROTATION + i]));
        if (index == 0)
            first_position = position;
        const Vec3 offset = vec_mul_components(vec_sub(position, first_position), (Vec3){1, 0, 1});
        statistics.is_curved |= is_off_line(furthest_offset, offset);
        if (vec_length(offset) > vec_length(furthest_offset))
            furthest_offset = offset;

        index = next_with_other_time(&reader, index, time);
        if (index == path->count || probe_count == MAX_PROBES)
            break;
        const double *next = spool_read(&reader, index);
        time_steps[probe_count] = next[PATH_TIME] - time;
        speeds[probe_count] =
            vec_distance(path_row_position(next), position) / time_steps[probe_count];
        probe_count++;
        if (index < probe_count * stride)
            index = probe_count * stride;
    }
    spool_reader_free(&reader);
    if (probe_count) {
        statistics.median_time_step = lower_median(time_steps, probe_count);
        statistics.median_speed = lower_median(speeds, probe_count); // this sorts them too
        statistics.high_speed = speeds[(probe_count - 1) * 9 / 10];
    }
    return statistics;
}
