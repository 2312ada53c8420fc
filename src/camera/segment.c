// Searches a take for the cuts on each side of a world time.
#include "camera/segment.h"

static const double SEARCH_STEP_SECONDS = 1;
// An anchor that is further than this from the known range starts a new search.
static const double MAX_SEEK_SECONDS = 10;
// The velocity at an end of the segment is measured over this time.
static const double VELOCITY_SECONDS = 1.0 / 30;

void segment_free(Segment *segment) {
    free(segment->watched_tracks.items);
    free(segment->cut_times.items);
    *segment = (Segment){0};
}

static void invalidate(Segment *segment) {
    segment->earliest = INFINITY;
    segment->generation++;
}

void segment_watch_track(Segment *segment, int track) {
    EACH (watched, segment->watched_tracks) {
        if (*watched == track)
            return;
    }
    if (track >= 0)
        PUSH(segment->watched_tracks, track);
    invalidate(segment);
}

void segment_watch_body(Segment *segment, const Scene *scene, int body) {
    for (; body > LEVEL_BODY; body = scene->bodies.items[body].parent)
        segment_watch_track(segment, scene->bodies.items[body].track);
}

void segment_add_cut(Segment *segment, double time) {
    PUSH(segment->cut_times, time);
    invalidate(segment);
}

// Whether the pose jumps from the previous row to this one.
static bool is_jump(RowSpan rows, size_t index) {
    if (rt_rows_are_continuous(rows, index))
        return false;
    const double *row = rows_at(rows, index);
    const double *previous = rows_at(rows, index - 1);
    return row_flags(row) & ROW_FLAG_TELEPORT ||
           vec_distance(vec_load(row + POSE_POSITION), vec_load(previous + POSE_POSITION)) > 0;
}

typedef struct {
    double after, until; // the range that is searched, which includes only `until`
    double first_cut;    // INFINITY if there is none
    double last_cut;     // -INFINITY if there is none
} CutSearch;

static void consider_cut(CutSearch *search, double time) {
    if (time > search->after && time <= search->until) {
        search->first_cut = fmin(search->first_cut, time);
        search->last_cut = fmax(search->last_cut, time);
    }
}

static CutSearch find_cuts(const Segment *segment, double after, double until) {
    CutSearch search = {.after = after + SAMPLE_TIME_TOLERANCE,
                        .until = until + SAMPLE_TIME_TOLERANCE,
                        .first_cut = INFINITY,
                        .last_cut = -INFINITY};
    EACH (time, segment->cut_times)
        consider_cut(&search, *time);
    EACH (track, segment->watched_tracks) {
        const RowSpan rows = rt_take_rows(segment->take, *track, after, search.until);
        for (size_t i = 1; i < rows.count; i++) {
            if (is_jump(rows, i))
                consider_cut(&search, rows_at(rows, i)[ROW_TIME]);
        }
    }
    return search;
}

static void search_earlier(Segment *segment) {
    const double take_start = rt_take_start(segment->take);
    const double limit = fmax(segment->earliest - SEARCH_STEP_SECONDS, take_start);
    const double cut = find_cuts(segment, limit, segment->earliest).last_cut;
    segment->has_found_start = isfinite(cut) || limit == take_start;
    segment->earliest = fmax(cut, limit);
}

static void search_later(Segment *segment) {
    const double take_end = rt_take_end(segment->take);
    const double limit = fmin(segment->latest + SEARCH_STEP_SECONDS, take_end);
    const double cut = find_cuts(segment, segment->latest, limit).first_cut;
    segment->has_found_end = isfinite(cut) || limit == take_end;
    segment->latest = fmin(nextafter(cut - 2 * SAMPLE_TIME_TOLERANCE, -INFINITY), limit);
}

double segment_clamp(Segment *segment, double time) {
    while (time < segment->earliest && !segment->has_found_start)
        search_earlier(segment);
    while (time > segment->latest && !segment->has_found_end)
        search_later(segment);
    return clamp(time, segment->earliest, segment->latest);
}

Vec3 segment_extrapolate(Segment *segment, double time,
                         Vec3 (*position_at)(void *user, double time), void *user) {
    const double end_time = segment_clamp(segment, time);
    const Vec3 end_position = position_at(user, end_time);
    if (end_time == time)
        return end_position;
    const double inner_time =
        segment_clamp(segment, end_time - copysign(VELOCITY_SECONDS, time - end_time));
    if (inner_time == end_time)
        return end_position;
    return vec_lerp(end_position, position_at(user, inner_time),
                    (time - end_time) / (inner_time - end_time));
}

void segment_seek(Segment *segment, double anchor) {
    // A segment of generation 0 is new, and has no known range.
    const bool is_near = segment->generation && anchor > segment->earliest - MAX_SEEK_SECONDS &&
                         anchor < segment->latest + MAX_SEEK_SECONDS;
    if (is_near && segment_contains(segment, anchor))
        return;
    segment->generation++;
    segment->earliest = anchor;
    segment->latest = anchor;
    segment->has_found_start = false;
    segment->has_found_end = false;
    // An anchor that is a rounding error short of a cut counts as past it.
    segment_clamp(segment, anchor - 4 * SAMPLE_TIME_TOLERANCE);
    segment->latest = fmax(segment->latest, segment->earliest);
}
