// A file's clock can go back for two reasons. The format lets frames come out of order, and those
// are sorted. But a logger that appends a second run starts its clock again, and sorting would
// splice the two. They are told apart by whether an object would be in two places at once.
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "import/acmi/lines.h"

static const double BETWEEN_RUNS = 0.001; // seconds

enum { COORDINATES = 5, NO_LINE = 0 };

static const struct {
    int member;
    double metres; // in one unit. A degree of longitude is taken at 50 degrees north
} coordinates[COORDINATES] = {
    {T_LONGITUDE, 70e3}, {T_LATITUDE, 111e3}, {T_ALTITUDE, 1}, {T_U, 1}, {T_V, 1}};

typedef struct {
    double time;
    double metres[COORDINATES]; // NAN until one is given
} Position;

typedef ARRAY(Position) Route; // in time order

// The lines from where the clock goes back until it has caught up.
typedef struct {
    size_t restart;   // the frame at which a new run would start, or NO_LINE
    double most_drop; // seconds that the clock has gone back in one step
    double latest;    // of its frames
    size_t frames;
    size_t known_fixes, new_fixes; // of objects that the run has, and that it lacks
    size_t conflicts;              // frames in which an object is not where the run has it
    double conflict_time;
    bool has_header, has_other_date;
} Overlap;

// What has been read of one run.
typedef struct {
    NameMap ids;
    ARRAY(Route) routes;
    double earliest, latest, time;
    size_t frames;
    char *date;                    // its ReferenceTime, or NULL
    bool header_waits, date_waits; // seen since the last frame
    Overlap overlap;
} Scan;

static void scan_free(Scan *scan) {
    EACH (route, scan->routes)
        free(route->items);
    free(scan->routes.items);
    free(scan->date);
    rt_name_map_free(&scan->ids);
}

// Whether no aircraft could be at `position` and also fly the route.
static bool conflicts_with(const Route *route, const Position *position) {
    static const double SLACK = 10, MOST_ACCELERATION = 90; // metres; m/s^2
    size_t low = 0, high = route->count - 1;
    if (position->time < route->items[low].time || position->time > route->items[high].time)
        return false;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(route->items[middle].time <= position->time ? &low : &high) = middle;
    }
    const Position *before = &route->items[low], *after = &route->items[high];
    double since = position->time - before->time, until = after->time - position->time;
    for (int i = 0; i < COORDINATES; i++) {
        double step = after->metres[i] - before->metres[i];
        double expected = before->metres[i] + (since > 0 ? step * since / (since + until) : 0);
        // Times are rounded, and positions stale, by up to half a step.
        double allowed = SLACK + MOST_ACCELERATION / 2 * since * until +
                         (since * until > 0 ? fabs(step) / 2 : 0);
        if (fabs(position->metres[i] - expected) > allowed)
            return true;
    }
    return false;
}

static void extend_route(Route *route, Position position) {
    const Position *last = route->count ? &route->items[route->count - 1] : NULL;
    if (last && position.time < last->time)
        return;
    for (int i = 0; last && i < COORDINATES; i++)
        position.metres[i] = isnan(position.metres[i]) ? last->metres[i] : position.metres[i];
    route->count -= last && position.time == last->time;
    PUSH(*route, position);
}

static void scan_position(Scan *scan, uint64_t id, Position position) {
    Overlap *overlap = &scan->overlap;
    int known = rt_name_map_find(&scan->ids, acmi_id_key(id).text);
    if (known < 0) {
        known = (int)scan->routes.count;
        rt_name_map_set(&scan->ids, acmi_id_key(id).text, known);
        PUSH(scan->routes, (Route){0});
    }
    Route *route = &scan->routes.items[known];
    if (overlap->restart != NO_LINE) {
        bool goes_back = route->count && position.time <= route->items[route->count - 1].time;
        overlap->known_fixes += goes_back;
        overlap->new_fixes += !route->count;
        if (goes_back && conflicts_with(route, &position) &&
            (!overlap->conflicts || position.time != overlap->conflict_time)) {
            overlap->conflicts++;
            overlap->conflict_time = position.time;
        }
        if (goes_back)
            return;
    }
    extend_route(route, position);
}

static void scan_data(Scan *scan, const AcmiLine *line) {
    char *end;
    uint64_t id = strtoull(line->text, &end, 16);
    char *value = *end == ',' ? acmi_copy_property(line->text, id ? "T" : "ReferenceTime") : NULL;
    AcmiTransform transform;
    if (value && id == 0) {
        scan->date_waits = scan->date && strcmp(scan->date, value) != 0;
        free(scan->date);
        scan->date = value;
        return;
    }
    if (value && isfinite(scan->time) && acmi_read_transform(value, &transform, &(Report){0})) {
        Position position = {.time = scan->time};
        for (int i = 0; i < COORDINATES; i++) {
            int member = coordinates[i].member;
            position.metres[i] = transform.given >> member & 1
                                     ? transform.values[member] * coordinates[i].metres
                                     : NAN;
        }
        scan_position(scan, id, position);
    }
    free(value);
}

static void scan_frame(Scan *scan, size_t place, double time) {
    Overlap *overlap = &scan->overlap;
    double drop = scan->time - time;
    // A small slip within a new run must not pass for its start.
    if (drop > 0 && !overlap->conflicts && drop >= overlap->most_drop / 2)
        *overlap = (Overlap){.restart = place,
                             .most_drop = fmax(drop, overlap->most_drop),
                             .latest = time,
                             .has_header = scan->header_waits,
                             .has_other_date = scan->date_waits};
    if (overlap->restart != NO_LINE) {
        overlap->frames++;
        overlap->latest = fmax(overlap->latest, time);
    } else {
        scan->frames++;
        scan->earliest = fmin(scan->earliest, time);
        scan->latest = time;
    }
    scan->time = time;
    scan->header_waits = scan->date_waits = false;
}

static bool is_new_run(const Overlap *overlap) {
    return overlap->conflicts >= 2 || overlap->has_other_date ||
           (overlap->has_header && overlap->known_fixes);
}

// Whether the same objects fly in a stretch that ends long before the run began.
static bool lies_apart(const Scan *scan) {
    double gap = scan->earliest - scan->overlap.latest;
    double spacing = (scan->latest - scan->earliest) / fmax((double)scan->frames - 1, 1);
    return scan->overlap.frames >= 2 && scan->overlap.known_fixes >= 2 && scan->frames >= 2 &&
           gap > 5 * fmax(spacing, 1);
}

// Whether sorting it in is a guess: it disagrees with the run, or may be a run of other objects.
static bool is_doubtful(const Scan *scan) {
    const Overlap *overlap = &scan->overlap;
    return overlap->conflicts ||
           (overlap->frames >= 3 && overlap->new_fixes && !overlap->known_fixes &&
            overlap->most_drop > (scan->latest - scan->earliest) / 2);
}

// The frame at which the run after the one from `first` starts, or the count of lines.
// `*doubtful` gets the first frame that was sorted in on a guess, unless it has one.
static size_t find_restart(const AcmiLines *lines, size_t first, size_t *doubtful) {
    Scan scan = {.earliest = INFINITY, .latest = -INFINITY, .time = -INFINITY};
    size_t restart = NO_LINE;
    for (size_t place = first; restart == NO_LINE && place <= lines->count; place++) {
        const AcmiLine *line = place < lines->count ? &lines->items[place] : NULL;
        bool ends_overlap = scan.overlap.restart != NO_LINE &&
                            (!line || (line->kind == LINE_OF_TIME && line->time > scan.latest));
        if (ends_overlap && lies_apart(&scan)) {
            restart = scan.overlap.restart;
        } else if (ends_overlap) {
            if (*doubtful == NO_LINE && is_doubtful(&scan))
                *doubtful = scan.overlap.restart;
            scan.overlap = (Overlap){0};
        }
        if (!line || restart != NO_LINE)
            break;
        if (line->kind == LINE_OF_TIME)
            scan_frame(&scan, place, line->time);
        else if (line->kind == LINE_OF_HEADER)
            scan.header_waits = true;
        else
            scan_data(&scan, line);
        if (is_new_run(&scan.overlap))
            restart = scan.overlap.restart;
    }
    scan_free(&scan);
    return restart == NO_LINE ? lines->count : restart;
}

// A run's header and reference lines come before its first frame.
static size_t first_line_of_run(const AcmiLines *lines, size_t frame) {
    size_t first = frame;
    for (size_t place = frame; place-- > 0 && lines->items[place].kind != LINE_OF_TIME;) {
        const AcmiLine *line = &lines->items[place];
        if (line->kind == LINE_OF_HEADER || strncmp(line->text, "0,Reference", 11) == 0)
            first = place;
    }
    return first;
}

// Gives the lines before its first frame the earliest time. A later run is then moved to follow
// `*end`, which becomes this one's.
static void place_run(AcmiLines *lines, size_t first, size_t after, size_t run, double *end) {
    double earliest = INFINITY;
    for (size_t i = first; i < after; i++) {
        if (lines->items[i].kind == LINE_OF_TIME)
            earliest = fmin(earliest, lines->items[i].time);
    }
    earliest = isfinite(earliest) ? earliest : 0;
    double start = *end + BETWEEN_RUNS;
    bool has_begun = false;
    for (size_t i = first; i < after; i++) {
        AcmiLine *line = &lines->items[i];
        has_begun |= line->kind == LINE_OF_TIME;
        line->time = has_begun ? line->time : earliest;
        line->time = run ? start + (line->time - earliest) : line->time;
        line->run = run;
        *end = fmax(*end, line->time);
    }
}

static int earlier_first(const void *first, const void *second) {
    const AcmiLine *a = first, *b = second;
    return a->time != b->time ? (a->time < b->time ? -1 : 1)
                              : (a->number > b->number) - (a->number < b->number);
}

static bool is_ordered(const AcmiLines *lines) {
    for (size_t i = 1; i < lines->count; i++) {
        if (lines->items[i].time < lines->items[i - 1].time)
            return false;
    }
    return true;
}

void acmi_order_lines(AcmiLines *lines, const char *path, Report *report) {
    bool needs_sorting = !is_ordered(lines);
    size_t runs = 0, doubtful = NO_LINE, second_run = NO_LINE;
    double end = -INFINITY;
    for (size_t first = 0, after; first < lines->count; first = after) {
        size_t restart = needs_sorting ? find_restart(lines, first, &doubtful) : lines->count;
        after = restart < lines->count ? first_line_of_run(lines, restart) : restart;
        second_run = runs ? second_run : restart;
        place_run(lines, first, after, runs++, &end);
    }
    if (runs > 1)
        rt_warn(report,
                "%s:%zu: the clock starts again, so the file holds %zu runs; they are played in "
                "turn",
                path, lines->items[second_run].number, runs);
    if (doubtful != NO_LINE)
        rt_warn(report,
                "%s:%zu: the clock goes back, and what follows is sorted in with what came "
                "before; if it is another run, cut the file in two there",
                path, lines->items[doubtful].number);
    if (needs_sorting)
        qsort(lines->items, lines->count, sizeof *lines->items, earlier_first);
}
