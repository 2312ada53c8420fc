// Fixes, which may be on the globe or on the game's own flat map, as paths in one flat world.
#include "import/acmi/acmi.h"
#include "import/conventions.h"
#include "import/path_repair.h"
#include "import/teleport.h"

static const double STAMP_ERROR = 0.005; // loggers round times to a hundredth of a second

typedef struct {
    const AcmiFlight *flight;
    bool is_flat;
    AcmiSample origin;
    const AcmiSample *first_flat;
} Chart;

// Some loggers fill U and V with zeroes, and some do so with longitude and latitude.
static Chart chart_for(const AcmiFlight *flight) {
    Chart chart = {flight, .origin = {INFINITY}};
    bool moves_on_map = false, moves_on_globe = false;
    EACH (craft, flight->crafts) {
        const AcmiSample *first = craft->fixes.items, *flat = NULL;
        if (!craft->cast)
            continue;
        chart.origin = first->time < chart.origin.time ? *first : chart.origin;
        EACH (fix, craft->fixes) {
            flat = flat || !fix->is_flat ? flat : fix;
            moves_on_map |= fix->is_flat && (fix->east != flat->east || fix->north != flat->north);
            moves_on_globe |= fix->site.longitude != first->site.longitude ||
                              fix->site.latitude != first->site.latitude;
        }
        chart.first_flat = chart.first_flat ? chart.first_flat : flat;
    }
    chart.is_flat = chart.first_flat && (moves_on_map || !moves_on_globe);
    return chart;
}

// Flares and shells have only a place on the globe. Each is measured from something near it that
// has both, since the map's own projection is not in the file.
static Vec3 place_of(const Chart *chart, const AcmiSample *fix, double *heading) {
    if (!chart->is_flat) {
        GeoProjection flat = geo_project(chart->origin.site, fix->site, fix->altitude);
        *heading = fix->yaw + flat.north_degrees;
        return flat.position;
    }
    *heading = fix->heading;
    if (fix->is_flat)
        return (Vec3){fix->east, fix->altitude, -fix->north};
    const AcmiSample *anchor =
        fix->anchor < 0 ? chart->first_flat : &chart->flight->anchors.items[fix->anchor];
    GeoProjection near = geo_project(anchor->site, fix->site, fix->altitude);
    double twist = anchor->heading - anchor->yaw;
    *heading = fix->yaw + near.north_degrees + twist;
    return vec_add(
        (Vec3){anchor->east, 0, -anchor->north},
        quat_rotate(rt_quat_from_rotation_vector((Vec3){0, -twist * RADIANS_PER_DEGREE, 0}),
                    near.position));
}

static double on_clock(const Chart *chart, double time) {
    return fmax(round((time - chart->origin.time) * 1e6) / 1e6, 0);
}

static double speed_into(const AcmiObject *craft, size_t at) {
    if (at < PATH_WIDTH || at >= craft->path.count)
        return 0;
    const double *own = craft->path.items + at, *before = own - PATH_WIDTH;
    return vec_distance(vec_load(own + PATH_PLACE), vec_load(before + PATH_PLACE)) /
           fmax(own[PATH_TIME] - before[PATH_TIME], 1e-6);
}

// A player who respawns may keep their id.
static void mark_jumps(AcmiObject *craft) {
    static const TeleportRule rule = {.limit = {.distance = 500, .speed = 1000},
                                      .edge_limit = {.distance = 500, .speed = 1500},
                                      .ratio = 5};
    const RowSpan path = {
        .first = craft->path.items, .count = craft->path.count / PATH_WIDTH, .width = PATH_WIDTH};
    for (size_t at = PATH_WIDTH; at < craft->path.count; at += PATH_WIDTH) {
        double *own = craft->path.items + at, speed = speed_into(craft, at);
        double metres = vec_distance(vec_load(own + PATH_PLACE),
                                     vec_load(own - PATH_WIDTH + PATH_PLACE)),
               usual = fmax(speed_into(craft, at - PATH_WIDTH), speed_into(craft, at + PATH_WIDTH));
        if ((unsigned)own[PATH_FLAGS] & ROW_FLAG_TELEPORT)
            continue;
        if (craft_is_crewed(craft) && path_teleports_to(&rule, path, at / PATH_WIDTH)) {
            own[PATH_FLAGS] = (unsigned)own[PATH_FLAGS] | ROW_FLAG_TELEPORT;
            craft->guessed_teleports++;
        } else {
            craft->top_speed = fmax(craft->top_speed, fmin(speed, usual > 0 ? usual : speed));
            craft->distance += metres;
        }
    }
}

Vec3 craft_velocity_at(const AcmiObject *craft, size_t at) {
    const double *own = craft->path.items + at;
    const double *before =
        at && !((unsigned)own[PATH_FLAGS] & ROW_FLAG_TELEPORT) ? own - PATH_WIDTH : own;
    const double *after =
        own < craft_last(craft) && !((unsigned)own[PATH_WIDTH + PATH_FLAGS] & ROW_FLAG_TELEPORT)
            ? own + PATH_WIDTH
            : own;
    return vec_scale(vec_sub(vec_load(after + PATH_PLACE), vec_load(before + PATH_PLACE)),
                     1 / fmax(after[PATH_TIME] - before[PATH_TIME], 1e-6));
}

static void face_motion(AcmiObject *craft) {
    bool stays_level = craft->cast == CAST_PARACHUTE || craft->cast == CAST_SHIP;
    Quat turn = geo_attitude(0, 0, 0);
    size_t unset = 0; // a standing start faces the way that it will go
    for (size_t at = 0; at < craft->path.count; at += PATH_WIDTH) {
        Vec3 way = craft_velocity_at(craft, at);
        way.y = stays_level ? 0 : way.y;
        bool moves = vec_length(way) > 0.3;
        turn = moves ? rt_quat_look_along(vec_scale(way, -1)) : turn;
        for (; moves && unset < at; unset += PATH_WIDTH)
            quat_store(turn, craft->path.items + unset + PATH_TURN);
        unset = moves ? SIZE_MAX : unset;
        quat_store(turn, craft->path.items + at + PATH_TURN);
    }
}

static void mend_stamps(DoubleArray *samples, size_t width) {
    path_correct_time_rounding(samples, width, STAMP_ERROR);
}

// Each stretch between two teleports is mended apart from the others.
static void mend_stretches(AcmiObject *craft, void (*mend)(DoubleArray *samples, size_t width)) {
    for (size_t first = 0, end; first < craft->path.count; first = end) {
        for (end = first + PATH_WIDTH; end < craft->path.count; end += PATH_WIDTH) {
            if ((unsigned)craft->path.items[end + PATH_FLAGS] & ROW_FLAG_TELEPORT)
                break;
        }
        DoubleArray stretch = {.items = craft->path.items + first, .count = end - first};
        mend(&stretch, PATH_WIDTH);
    }
}

static void mend_stale_fixes(AcmiObject *craft) {
    DoubleArray before = {0};
    EACH (number, craft->path)
        PUSH(before, *number);
    mend_stretches(craft, path_interpolate_stale_positions);
    for (size_t at = PATH_PLACE; at < before.count; at += PATH_WIDTH)
        craft->stale_fixes +=
            vec_distance(vec_load(before.items + at), vec_load(craft->path.items + at)) > 1;
    free(before.items);
}

static void lay_path(const Chart *chart, AcmiObject *craft, Vec3 middle) {
    EACH (fix, craft->fixes) {
        unsigned flags =
            (fix->is_hidden ? ROW_FLAG_GONE : 0) | (fix->starts_run ? ROW_FLAG_TELEPORT : 0);
        double sample[PATH_WIDTH] = {on_clock(chart, fix->time), [PATH_FLAGS] = flags}, heading;
        vec_store(vec_sub(place_of(chart, fix, &heading), middle), sample + PATH_PLACE);
        quat_store(craft->cast == CAST_PARACHUTE ? geo_attitude(heading, 0, 0)
                                                 : geo_attitude(heading, fix->pitch, fix->roll),
                   sample + PATH_TURN);
        if (craft->path.count && craft_last(craft)[PATH_TIME] == sample[PATH_TIME])
            craft->path.count -= PATH_WIDTH; // no speed can be found between them
        for (size_t i = 0; i < PATH_WIDTH; i++)
            PUSH(craft->path, sample[i]);
    }
    if (craft->cast == CAST_AIRCRAFT)
        mend_stale_fixes(craft);
    mark_jumps(craft);
    if (craft->cast == CAST_AIRCRAFT || craft->cast == CAST_MISSILE)
        mend_stretches(craft, mend_stamps);
    if (!(craft->given & (GIVEN_ATTITUDE | GIVEN_HEADING)))
        face_motion(craft);
}

void flight_lay_paths(AcmiFlight *flight) {
    Chart chart = chart_for(flight);
    double heading;
    Vec3 middle = vec_mul_components(place_of(&chart, &chart.origin, &heading), (Vec3){1, 0, 1});
    EACH (craft, flight->crafts) {
        if (craft->cast)
            lay_path(&chart, craft, middle);
        craft->removed = on_clock(&chart, craft->removed);
        EACH (touch, craft->touches)
            touch->time = on_clock(&chart, touch->time);
    }
    EACH (happening, flight->happenings)
        happening->time = on_clock(&chart, happening->time);
    flight->end = on_clock(&chart, flight->end);
}

// Past its last sample it goes on straight, for the moment before its removal is noticed.
bool craft_place_at(const AcmiObject *craft, double time, Vec3 *place) {
    static const double LONGEST_COAST = 1;
    if (!craft->path.count || time < craft->path.items[PATH_TIME] ||
        time > craft->removed + LONGEST_COAST)
        return false;
    size_t low = 0, high = craft->path.count / PATH_WIDTH;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(craft->path.items[middle * PATH_WIDTH] <= time ? &low : &high) = middle;
    }
    const double *own = craft->path.items + low * PATH_WIDTH, *next = own + PATH_WIDTH;
    *place = own == craft_last(craft)
                 ? vec_add(vec_load(own + PATH_PLACE),
                           vec_scale(craft_velocity_at(craft, low * PATH_WIDTH),
                                     fmin(time - own[PATH_TIME], LONGEST_COAST)))
                 : vec_lerp(vec_load(own + PATH_PLACE), vec_load(next + PATH_PLACE),
                            (time - own[PATH_TIME]) / (next[PATH_TIME] - own[PATH_TIME]));
    return !((unsigned)own[PATH_FLAGS] & ROW_FLAG_GONE);
}
