#include "measure/looks.h"

#include <string.h>

#include "base/names.h"
#include "camera/driven.h"
#include "take/props.h"

static bool fail_on_input(const Take *take, const char *name, Report *report) {
    Nearest nearest = {.wanted = name};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_INPUT)
            rt_nearest_offer(&nearest, definition->name);
    }
    return rt_fail_absent(&nearest, "input", report);
}

static bool find_named(const Take *take, const json_t *names, int tracks[AXES], Report *report) {
    if (names_count(names) > AXES)
        return rt_fail(report, "expected two inputs, across and then up");
    for (size_t axis = 0; names && axis < AXES; axis++) {
        const char *name = axis < names_count(names) ? names_at(names, axis) : NULL;
        if ((tracks[axis] = rt_take_find(take, KIND_INPUT, name)) < 0 && name)
            return fail_on_input(take, name, report);
    }
    return true;
}

static void retune(Looks *looks, double time) {
    RetakeRig rig;
    bool is_known = driven_rig(looks->crew, time, &rig);
    looks->dead_zone = given_or(looks->crew->clip->settings.review.dead_zone,
                                is_known ? rig.stick_dead_zone : NAN);
    looks->degrees_per_count = is_known && camera_is_players(looks->crew->settings.type)
                                   ? retake_mouse_degrees(rig.mouse)
                                   : NAN;
}

bool looks_find(Looks *looks, const Crew *crew, Report *report) {
    const Take *take = crew->scene->take;
    const ReviewSettings *settings = &crew->clip->settings.review;
    *looks = (Looks){crew, .tuned = NAN};
    memcpy(looks->tracks, crew->recorded.rig_inputs, sizeof looks->tracks);
    if (!find_named(take, settings->look, looks->tracks + RIG_LOOK_X, report))
        return rt_fail_in(report, "review.look");
    if (!find_named(take, settings->stick, looks->tracks + RIG_STICK_X, report))
        return rt_fail_in(report, "review.stick");
    for (int look = 0; look < LOOKS; look++) {
        const Definition *input = rt_take_referent(take, KIND_INPUT, looks->tracks[look]);
        const char *kind = input ? rt_props_text(&input->props, "kind") : NULL;
        looks->are_deltas[look] = kind && strcmp(kind, "delta") == 0;
    }
    retune(looks, -INFINITY);
    return true;
}

static bool has_pair(const Looks *looks, RigInput across) {
    return looks->tracks[across] >= 0 || looks->tracks[across + 1] >= 0;
}

unsigned looks_have(const Looks *looks) {
    return (has_pair(looks, RIG_LOOK_X) ? HAS_MOUSE | HAS_LOOK : 0) |
           (has_pair(looks, RIG_STICK_X) ? HAS_STICK | HAS_LOOK : 0) |
           (isnan(looks->dead_zone) ? 0 : HAS_DEAD_ZONE) |
           (looks->are_deltas[RIG_LOOK_X] ? HAS_COUNTS : 0);
}

// Slow motion shows one recorded turn over several ticks, and so must take its input over them.
static double spread_delta(Take *take, int track, double from, double to, double spread) {
    double low = fmin(from, to), high = fmax(from, to), sum = 0;
    Rows rows = rt_take_rows(take, track, low, high + spread);
    for (size_t i = rt_rows_until(rows, low);
         i < rows.count && rows_at(rows, i)[ROW_TIME] < high + spread; i++) {
        const double *row = rows_at(rows, i);
        sum += row[INPUT_VALUE] * (fmin(high, row[ROW_TIME]) - fmax(low, row[ROW_TIME] - spread)) /
               spread;
    }
    return to < from ? -sum : sum;
}

void looks_read(Looks *looks, double since, double spread, Tick *tick) {
    Take *take = looks->crew->scene->take;
    double time = tick->world_time, values[LOOKS];
    const double *tuning = rt_sample_latest(take, looks->crew->recorded.tuning, time);
    if (tuning && tuning[ROW_TIME] != looks->tuned)
        retune(looks, looks->tuned = tuning[ROW_TIME]);
    for (int look = 0; look < LOOKS; look++) {
        int track = looks->tracks[look];
        values[look] = !looks->are_deltas[look] ? rt_sample_level(take, track, time)
                       : spread > 0             ? spread_delta(take, track, since, time, spread)
                                                : rt_sample_delta(take, track, since, time);
    }
    RetakeVec2 raw = {values[RIG_STICK_X], values[RIG_STICK_Y]},
               shaped = isnan(looks->dead_zone) ? raw : retake_dead_zone(raw, looks->dead_zone);
    static const int shown[][2] = {{CHANNEL_LOOK_X, RIG_LOOK_X},
                                   {CHANNEL_LOOK_Y, RIG_LOOK_Y},
                                   {CHANNEL_STICK_X, RIG_STICK_X},
                                   {CHANNEL_STICK_Y, RIG_STICK_Y}};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        tick->values[shown[i][0]] =
            looks->tracks[shown[i][1]] < 0 ? NAN : (float)values[shown[i][1]];
    if (has_pair(looks, RIG_STICK_X)) {
        tick->values[CHANNEL_STICK_RAW] = (float)hypot(raw.x, raw.y);
        tick->values[CHANNEL_STICK_SHAPED] =
            isnan(looks->dead_zone) ? NAN : (float)hypot(shaped.x, shaped.y);
    }
    values[RIG_STICK_X] = shaped.x;
    values[RIG_STICK_Y] = shaped.y;
    for (int look = 0; look < LOOKS; look++)
        tick->looks[look] = (float)(values[look] * (looks->are_deltas[look] ? 1 : time - since));
}
