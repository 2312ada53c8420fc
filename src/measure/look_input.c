#include "measure/look_input.h"

#include <string.h>

#include "base/names.h"
#include "take/decode.h"
#include "take/sample.h"

static bool fail_unknown_input(const Take *take, const char *name, Report *report) {
    NameSuggestions suggestions = {.query = name};
    EACH (definition, rt_take_catalog(take)->definitions) {
        if (definition->kind == KIND_INPUT)
            rt_suggestions_offer(&suggestions, definition->name);
    }
    return rt_fail_unknown_name(&suggestions, "input", report);
}

// Replaces a pair of tracks with those of the inputs that a setting names, if it names any.
static bool override_tracks(const Take *take, const json_t *names, int tracks[LOOK_AXIS_COUNT],
                            Report *report) {
    if (!names)
        return true;
    if (name_list_count(names) > LOOK_AXIS_COUNT)
        return rt_fail(report, "expected two inputs, across and then up");
    for (size_t axis = 0; axis < LOOK_AXIS_COUNT; axis++) {
        const char *name = axis < name_list_count(names) ? name_list_at(names, axis) : NULL;
        tracks[axis] = rt_take_find(take, KIND_INPUT, name);
        if (name && tracks[axis] < 0)
            return fail_unknown_input(take, name, report);
    }
    return true;
}

static void read_tuning(LookInputReader *reader, double world_time) {
    const Camera *camera = reader->camera;
    RetakeRig rig;
    const bool has_rig = camera_rig_at(camera, world_time, &rig);
    reader->dead_zone = number_or(camera_clip(camera)->settings.review.stick_dead_zone,
                                  has_rig ? rig.stick_dead_zone : NAN);
    const bool is_mouse_driven = has_rig && camera_type_is_player_view(camera_type(camera));
    reader->degrees_per_count = is_mouse_driven ? retake_mouse_degrees(rig.mouse) : NAN;
}

bool look_reader_init(LookInputReader *reader, const Camera *camera, Report *report) {
    const Take *take = camera_clip(camera)->replay->take;
    const ReviewSettings *settings = &camera_clip(camera)->settings.review;
    *reader = (LookInputReader){.camera = camera, .tuning_time = NAN};
    memcpy(reader->tracks, camera_recording(camera)->rig_input_tracks, sizeof reader->tracks);
    if (!override_tracks(take, settings->look_inputs, reader->tracks + RIG_LOOK_X, report))
        return rt_fail_in(report, "review.look");
    if (!override_tracks(take, settings->stick_inputs, reader->tracks + RIG_STICK_X, report))
        return rt_fail_in(report, "review.stick");
    for (int input = 0; input < LOOK_INPUT_COUNT; input++) {
        const Definition *definition = rt_take_definition(take, KIND_INPUT, reader->tracks[input]);
        reader->is_delta[input] =
            definition && rt_input_properties(&definition->properties).kind == INPUT_KIND_DELTA;
    }
    read_tuning(reader, -INFINITY);
    return true;
}

static bool has_mouse(const LookInputReader *reader) {
    return reader->tracks[RIG_LOOK_X] >= 0 || reader->tracks[RIG_LOOK_Y] >= 0;
}

static bool has_stick(const LookInputReader *reader) {
    return reader->tracks[RIG_STICK_X] >= 0 || reader->tracks[RIG_STICK_Y] >= 0;
}

unsigned look_reader_features(const LookInputReader *reader) {
    unsigned features = 0;
    if (has_mouse(reader))
        features |= HAS_MOUSE | HAS_LOOK_INPUT;
    if (has_stick(reader))
        features |= HAS_STICK | HAS_LOOK_INPUT;
    if (!isnan(reader->dead_zone))
        features |= HAS_DEAD_ZONE;
    if (reader->is_delta[RIG_LOOK_X])
        features |= HAS_MOUSE_COUNTS;
    return features;
}

// Slow motion shows one recorded turn over several ticks, so its input must be spread over them
// too.
static double sum_spread_deltas(Take *take, int track, double from, double to,
                                double spread_seconds) {
    const double start = fmin(from, to);
    const double end = fmax(from, to);
    const RowSpan rows = rt_take_rows(take, track, start, end + spread_seconds);
    double sum = 0;
    for (size_t i = rt_rows_count_until(rows, start);
         i < rows.count && rows_at(rows, i)[ROW_TIME] < end + spread_seconds; i++) {
        const double *row = rows_at(rows, i);
        const double overlap =
            fmin(end, row[ROW_TIME]) - fmax(start, row[ROW_TIME] - spread_seconds);
        sum += row[INPUT_VALUE] * overlap / spread_seconds;
    }
    return to < from ? -sum : sum;
}

// A level at `to`, or the sum of the deltas since `from`.
static double sample_input(const LookInputReader *reader, int input, double from, double to,
                           double spread_seconds) {
    Take *take = camera_clip(reader->camera)->replay->take;
    const int track = reader->tracks[input];
    if (!reader->is_delta[input])
        return rt_sample_input_level(take, track, to);
    if (spread_seconds > 0)
        return sum_spread_deltas(take, track, from, to, spread_seconds);
    return rt_sample_input_delta(take, track, from, to);
}

static void store_raw_inputs(const LookInputReader *reader, const double values[LOOK_INPUT_COUNT],
                             Tick *tick) {
    static const struct {
        RigInputId input;
        int channel;
    } raw_channels[] = {{RIG_LOOK_X, CHANNEL_LOOK_X},
                        {RIG_LOOK_Y, CHANNEL_LOOK_Y},
                        {RIG_STICK_X, CHANNEL_STICK_X},
                        {RIG_STICK_Y, CHANNEL_STICK_Y}};
    for (size_t i = 0; i < COUNT_OF(raw_channels); i++) {
        const RigInputId input = raw_channels[i].input;
        tick->values[raw_channels[i].channel] =
            reader->tracks[input] >= 0 ? (float)values[input] : NAN;
    }
}

void look_reader_read(LookInputReader *reader, double previous_time, double spread_seconds,
                      Tick *tick) {
    const double time = tick->world_time;
    const double *tuning =
        rt_sample_latest_row(camera_clip(reader->camera)->replay->take,
                             camera_recording(reader->camera)->tuning_track, time);
    if (tuning && tuning[ROW_TIME] != reader->tuning_time) {
        reader->tuning_time = tuning[ROW_TIME];
        read_tuning(reader, reader->tuning_time);
    }
    double values[LOOK_INPUT_COUNT];
    for (int input = 0; input < LOOK_INPUT_COUNT; input++)
        values[input] = sample_input(reader, input, previous_time, time, spread_seconds);
    store_raw_inputs(reader, values, tick);

    const bool has_dead_zone = !isnan(reader->dead_zone);
    const RetakeVec2 raw = {values[RIG_STICK_X], values[RIG_STICK_Y]};
    const RetakeVec2 shaped = has_dead_zone ? retake_dead_zone(raw, reader->dead_zone) : raw;
    if (has_stick(reader)) {
        tick->values[CHANNEL_STICK_RAW] = (float)hypot(raw.x, raw.y);
        tick->values[CHANNEL_STICK_SHAPED] = has_dead_zone ? (float)hypot(shaped.x, shaped.y) : NAN;
    }
    values[RIG_STICK_X] = shaped.x;
    values[RIG_STICK_Y] = shaped.y;
    for (int input = 0; input < LOOK_INPUT_COUNT; input++) {
        const double scale = reader->is_delta[input] ? 1 : time - previous_time;
        tick->look_inputs[input] = (float)(values[input] * scale);
    }
}
