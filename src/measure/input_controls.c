#include "measure/input_controls.h"

#include <string.h>

#include "base/word_list.h"
#include "take/properties.h"
#include "take/sample.h"

#define RIG_FACTS "airborne|locked" // the rig is told these, but no player presses them

enum { MOST_CONTROLS = 24 };

static const double DELTA_SECONDS = 0.1; // over which a delta is summed

typedef struct {
    InputControl *control;
    double sum, since; // of a delta, in the stretch that began then
} Survey;

static void survey_row(void *user, int track, const double *row) {
    (void)track;
    Survey *survey = user;
    InputControl *control = survey->control;
    double value = row[INPUT_VALUE];
    if (row[ROW_TIME] >= survey->since + DELTA_SECONDS)
        *survey = (Survey){control, 0, row[ROW_TIME]};
    survey->sum += value;
    control->is_signed |= value < 0;
    control->is_button &=
        value == 0 || (value > 0 && (control->full_scale == 0 || value == control->full_scale));
    control->full_scale = fmax(control->full_scale, fabs(control->is_delta ? survey->sum : value));
}

// As "steer (2)" is of "steer".
static bool is_copy(const Take *take, const char *name) {
    const char *bracket = strrchr(name, '(');
    size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (!digits || bracket == name || bracket[-1] != ' ' || strcmp(bracket + 1 + digits, ")") != 0)
        return false;
    char *stem = rt_format("%.*s", (int)(bracket - name - 1), name);
    bool found = rt_take_find(take, KIND_INPUT, stem) >= 0;
    free(stem);
    return found;
}

static InputControl survey(Take *take, int track) {
    const Definition *input = &rt_take_catalog(take)->definitions.items[track];
    const char *kind = rt_properties_get_text(&input->properties, "kind");
    bool is_delta = kind && strcmp(kind, "delta") == 0;
    InputControl control = {input->name, track, is_delta, !is_delta};
    rt_take_visit_rows(take, track, survey_row, &(Survey){&control, 0, -INFINITY});
    if (!is_delta && !control.is_button) // a stick may never be pushed all the way
        control.full_scale = fmax(control.full_scale, control.full_scale > 0);
    return control;
}

InputControls input_controls_find(Take *take, const json_t *names) {
    InputControls controls = {0};
    for (size_t i = 0; i < name_list_count(names); i++) {
        int track = rt_take_find(take, KIND_INPUT, name_list_at(names, i));
        if (track >= 0)
            PUSH(controls, survey(take, track));
    }
    const Catalog *catalog = rt_take_catalog(take);
    for (int track = 0; json_is_true(names) && track < (int)catalog->definitions.count; track++) {
        const Definition *input = &catalog->definitions.items[track];
        if (input->kind != KIND_INPUT || is_copy(take, input->name) ||
            controls.count == MOST_CONTROLS || rt_word_list_find(RIG_FACTS, input->name) >= 0)
            continue;
        InputControl control = survey(take, track);
        if (control.full_scale > 0)
            PUSH(controls, control);
    }
    return controls;
}

double input_control_level(Take *take, const InputControl *control, double time) {
    double value = control->is_delta
                       ? rt_sample_input_delta(take, control->track, time - DELTA_SECONDS, time)
                       : rt_sample_input_level(take, control->track, time);
    return control->full_scale > 0 ? clamp(value / control->full_scale, -1, 1) : 0;
}
