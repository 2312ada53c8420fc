#include "camera/segment.h"

static const double STRIDE = 1;                  // seconds that are searched at a time
static const double NEARBY = 10;                 // an anchor further off than this starts afresh
static const double VELOCITY_SECONDS = 1.0 / 30; // over which the velocity at an end is taken

void spell_free(Segment *spell) {
    free(spell->tracks.items);
    free(spell->cuts.items);
}

static void forget(Segment *spell) {
    spell->low = INFINITY;
    spell->serial++;
}

void spell_watch_track(Segment *spell, int track) {
    EACH (watched, spell->tracks) {
        if (*watched == track)
            return;
    }
    if (track >= 0)
        PUSH(spell->tracks, track);
    forget(spell);
}

void spell_watch_body(Segment *spell, const Scene *scene, int body) {
    for (; body > LEVEL_BODY; body = scene->bodies.items[body].parent)
        spell_watch_track(spell, scene->bodies.items[body].track);
}

void spell_add_cut(Segment *spell, double time) {
    PUSH(spell->cuts, time);
    forget(spell);
}

static bool is_jump(RowSpan rows, size_t index) {
    const double *row = rows_at(rows, index), *before = rows_at(rows, index - 1);
    return !rt_rows_are_continuous(rows, index) &&
           (row_flags(row) & ROW_FLAG_TELEPORT ||
            vec_distance(vec_load(row + POSE_POSITION), vec_load(before + POSE_POSITION)) > 0);
}

typedef struct {
    double after, until; // where to look
    double first, last;  // that were found; the wrong way round if none was
} Search;

static void offer(Search *search, double time) {
    if (time > search->after && time <= search->until) {
        search->first = fmin(search->first, time);
        search->last = fmax(search->last, time);
    }
}

static Search find_cuts(const Segment *spell, double after, double until) {
    Search search = {after + SAMPLE_TIME_TOLERANCE, until + SAMPLE_TIME_TOLERANCE, INFINITY,
                     -INFINITY};
    EACH (cut, spell->cuts)
        offer(&search, *cut);
    EACH (track, spell->tracks) {
        RowSpan rows = rt_take_rows(spell->take, *track, after, search.until);
        for (size_t i = 1; i < rows.count; i++) {
            if (is_jump(rows, i))
                offer(&search, rows_at(rows, i)[ROW_TIME]);
        }
    }
    return search;
}

double spell_time(Segment *spell, double time) {
    while (time < spell->low && !spell->has_start) {
        double start = rt_take_start(spell->take), next = fmax(spell->low - STRIDE, start);
        double cut = find_cuts(spell, next, spell->low).last;
        spell->has_start = isfinite(cut) || next == start;
        spell->low = fmax(cut, next);
    }
    while (time > spell->high && !spell->has_end) {
        double end = rt_take_end(spell->take), next = fmin(spell->high + STRIDE, end);
        double cut = find_cuts(spell, spell->high, next).first;
        spell->has_end = isfinite(cut) || next == end;
        spell->high = fmin(nextafter(cut - 2 * SAMPLE_TIME_TOLERANCE, -INFINITY), next);
    }
    return clamp(time, spell->low, spell->high);
}

Vec3 spell_extrapolate(Segment *spell, double time, Vec3 (*place)(void *user, double time),
                       void *user) {
    double end = spell_time(spell, time);
    Vec3 point = place(user, end);
    if (end == time)
        return point;
    double inside = spell_time(spell, end - copysign(VELOCITY_SECONDS, time - end));
    if (inside == end)
        return point;
    return vec_lerp(point, place(user, inside), (time - end) / (inside - end));
}

void spell_enter(Segment *spell, double anchor) {
    if (spell->serial && anchor > spell->low - NEARBY && anchor < spell->high + NEARBY &&
        spell_time(spell, anchor) == anchor)
        return;
    spell->serial++;
    spell->low = spell->high = anchor;
    spell->has_start = spell->has_end = false;
    // An anchor a rounding error short of a cut is already past it.
    spell_time(spell, anchor - 4 * SAMPLE_TIME_TOLERANCE);
    spell->high = fmax(spell->high, spell->low);
}
