#include "measure/look_input.h"

#include <string.h>

#include "base/names.h"
#include "take/properties.h"

static bool fail_on_input(const Take *take, const char *name, Report *report) {
    NameSuggestions nearest = {.query = name};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_INPUT)
            rt_suggestions_offer(&nearest, definition->name);
    }
    return rt_fail_unknown_name(&nearest, "input", report);
}

static bool find_named(const Take *take, const json_t *names, int tracks[LOOK_AXIS_COUNT],
                       Report *report) {
    if (name_list_count(names) > LOOK_AXIS_COUNT)
        return rt_fail(report, "expected two inputs, across and then up");
    for (size_t axis = 0; names && axis < LOOK_AXIS_COUNT; axis++) {
        const char *name = axis < name_list_count(names) ? name_list_at(names, axis) : NULL;
        if ((tracks[axis] = rt_take_find(take, KIND_INPUT, name)) < 0 && name)
            return fail_on_input(take, name, report);
    }
    return true;
}

static void retune(LookInputReader *looks, double time) {
    RetakeRig rig;
    bool is_known = camera_rig_at(looks->camera, time, &rig);
    looks->dead_zone = number_or(camera_clip(looks->camera)->settings.review.stick_dead_zone,
                                 is_known ? rig.stick_dead_zone : NAN);
    looks->degrees_per_count = is_known && camera_type_is_player_view(camera_type(looks->camera))
                                   ? retake_mouse_degrees(rig.mouse)
                                   : NAN;
}

bool looks_find(LookInputReader *looks, const Camera *camera, Report *report) {
    const Take *take = camera_clip(camera)->replay->take;
    const ReviewSettings *settings = &camera_clip(camera)->settings.review;
    *looks = (LookInputReader){camera, .tuned = NAN};
    memcpy(looks->tracks, camera_recording(camera)->rig_input_tracks, sizeof looks->tracks);
    if (!find_named(take, settings->look_inputs, looks->tracks + RIG_LOOK_X, report))
        return rt_fail_in(report, "review.look");
    if (!find_named(take, settings->stick_inputs, looks->tracks + RIG_STICK_X, report))
        return rt_fail_in(report, "review.stick");
    for (int look = 0; look < LOOK_INPUT_COUNT; look++) {
        const Definition *input = rt_take_definition(take, KIND_INPUT, looks->tracks[look]);
        const char *kind = input ? rt_properties_get_text(&input->properties, "kind") : NULL;
        looks->are_deltas[look] = kind && strcmp(kind, "delta") == 0;
    }
    retune(looks, -INFINITY);
    return true;
}

static bool has_pair(const LookInputReader *looks, RigInputId across) {
    return looks->tracks[across] >= 0 || looks->tracks[across + 1] >= 0;
}

unsigned looks_have(const LookInputReader *looks) {
    return (has_pair(looks, RIG_LOOK_X) ? HAS_MOUSE | HAS_LOOK_INPUT : 0) |
           (has_pair(looks, RIG_STICK_X) ? HAS_STICK | HAS_LOOK_INPUT : 0) |
           (isnan(looks->dead_zone) ? 0 : HAS_DEAD_ZONE) |
           (looks->are_deltas[RIG_LOOK_X] ? HAS_MOUSE_COUNTS : 0);
}

// Slow motion shows one recorded turn over several ticks, and so must take its input over them.
static double spread_delta(Take *take, int track, double from, double to, double spread) {
    double low = fmin(from, to), high = fmax(from, to), sum = 0;
    RowSpan rows = rt_take_rows(take, track, low, high + spread);
    for (size_t i = rt_rows_count_until(rows, low);
         i < rows.count && rows_at(rows, i)[ROW_TIME] < high + spread; i++) {
        const double *row = rows_at(rows, i);
        sum += row[INPUT_VALUE] * (fmin(high, row[ROW_TIME]) - fmax(low, row[ROW_TIME] - spread)) /
               spread;
    }
    return to < from ? -sum : sum;
}

void looks_read(LookInputReader *looks, double since, double spread, Tick *tick) {
    Take *take = camera_clip(looks->camera)->replay->take;
    double time = tick->world_time, values[LOOK_INPUT_COUNT];
    const double *tuning =
        rt_sample_latest_row(take, camera_recording(looks->camera)->tuning_track, time);
    if (tuning && tuning[ROW_TIME] != looks->tuned)
        retune(looks, looks->tuned = tuning[ROW_TIME]);
    for (int look = 0; look < LOOK_INPUT_COUNT; look++) {
        int track = looks->tracks[look];
        values[look] = !looks->are_deltas[look] ? rt_sample_input_level(take, track, time)
                       : spread > 0             ? spread_delta(take, track, since, time, spread)
                                                : rt_sample_input_delta(take, track, since, time);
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
    for (int look = 0; look < LOOK_INPUT_COUNT; look++)
        tick->look_inputs[look] =
            (float)(values[look] * (looks->are_deltas[look] ? 1 : time - since));
}
