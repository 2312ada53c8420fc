#include "measure/input_controls.h"

#include <string.h>

#include "import/ghost_name.h"
#include "take/decode.h"
#include "take/rig_rows.h"
#include "take/sample.h"

enum { MAX_AUTOMATIC_CONTROLS = 24 };

static const double DELTA_WINDOW_SECONDS = 0.1; // over which a delta is summed

// The state of a pass over one input's rows.
typedef struct {
    InputControl *control;
    double window_start, window_sum; // for a delta
} InputScan;

static void scan_row(void *user, int track, const double *row) {
    (void)track;
    InputScan *scan = user;
    InputControl *control = scan->control;
    const double value = row[INPUT_VALUE];
    if (row[ROW_TIME] >= scan->window_start + DELTA_WINDOW_SECONDS) {
        scan->window_start = row[ROW_TIME];
        scan->window_sum = 0;
    }
    scan->window_sum += value;
    const bool is_button_press =
        value > 0 && (control->full_scale == 0 || value == control->full_scale);
    if (value != 0 && !is_button_press)
        control->is_button = false;
    if (value < 0)
        control->is_signed = true;
    const double magnitude = fabs(control->is_delta ? scan->window_sum : value);
    control->full_scale = fmax(control->full_scale, magnitude);
}

static InputControl classify_input(Take *take, int track) {
    const Definition *input = &rt_take_catalog(take)->definitions.items[track];
    const bool is_delta = rt_input_properties(&input->properties).kind == INPUT_KIND_DELTA;
    InputControl control = {
        .name = input->name, .track = track, .is_delta = is_delta, .is_button = !is_delta};
    InputScan scan = {.control = &control, .window_start = -INFINITY};
    rt_take_visit_rows(take, track, scan_row, &scan);
    // A stick's range is 1, even if it is never pushed all the way.
    if (!is_delta && !control.is_button && control.full_scale > 0)
        control.full_scale = fmax(control.full_scale, 1);
    return control;
}

// Whether the input is a ghost's copy of another, as "steer (2)" is of "steer".
static bool is_ghost_copy(const Take *take, const char *name) {
    char *original_name = ghost_name_unnumbered(name);
    const bool has_original = rt_take_find(take, KIND_INPUT, original_name) >= 0;
    free(original_name);
    return has_original;
}

// The game tells its rig these facts through inputs, but no player presses them.
static bool is_game_state(const char *name) {
    return strcmp(name, rt_rig_input_default_name(RIG_AIRBORNE)) == 0 ||
           strcmp(name, rt_rig_input_default_name(RIG_LOCKED)) == 0;
}

static InputControls find_used_controls(Take *take) {
    InputControls controls = {0};
    const Catalog *catalog = rt_take_catalog(take);
    for (int track = 0;
         track < (int)catalog->definitions.count && controls.count < MAX_AUTOMATIC_CONTROLS;
         track++) {
        const Definition *input = &catalog->definitions.items[track];
        if (input->kind != KIND_INPUT || is_ghost_copy(take, input->name) ||
            is_game_state(input->name))
            continue;
        const InputControl control = classify_input(take, track);
        if (control.full_scale > 0)
            PUSH(controls, control);
    }
    return controls;
}

InputControls input_controls_find(Take *take, const json_t *names) {
    if (json_is_true(names))
        return find_used_controls(take);
    InputControls controls = {0};
    for (size_t i = 0; i < name_list_count(names); i++) {
        const int track = rt_take_find(take, KIND_INPUT, name_list_at(names, i));
        if (track >= 0)
            PUSH(controls, classify_input(take, track));
    }
    return controls;
}

double input_control_level(Take *take, const InputControl *control, double world_time) {
    if (control->full_scale <= 0)
        return 0;
    const double value = control->is_delta
                             ? rt_sample_input_delta(take, control->track,
                                                     world_time - DELTA_WINDOW_SECONDS, world_time)
                             : rt_sample_input_level(take, control->track, world_time);
    return clamp(value / control->full_scale, -1, 1);
}
