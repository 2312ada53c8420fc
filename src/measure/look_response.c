// Changes of the input are matched with changes of the turning, some ticks later. Matching changes
// finds when a smoothed camera begins to respond, and medians keep the camera's jumps out of the
// result.
#include "measure/look_response.h"

#include "base/statistics.h"

static const double MAX_DELAY_SECONDS = 0.5;
static const double MIN_FIT = 0.45; // of LookResponse.fit; unrelated signals reach about 0.3
static const double MIN_EXPLAINED_DEGREES = 1e-3;
// A longer delay is preferred only if it explains this many times as much.
static const double LONGER_DELAY_MARGIN = 1.002;
// A change of input is smaller than this fraction of the input only by rounding.
static const double MIN_RELATIVE_CHANGE = 1e-5;
// The range of the steady-state gain over the initial gain that smoothing can explain. The upper
// end is a half-life of over a second.
static const double MIN_SMOOTHING_RATIO = 1.1, MAX_SMOOTHING_RATIO = 100;
// A pause of the input this long ends a gesture. A gesture also ends once it has lasted
// MAX_GESTURE_PAUSES times this long.
static const double GESTURE_PAUSE_SECONDS = 0.5;
enum { MAX_GESTURE_PAUSES = 4 };
enum { MAX_CHANGES = 2000, MIN_CHANGES_FOR_REGRESSION = 20 };

// The state of fitting one look input.
typedef struct {
    const Trace *trace;
    int look_input;             // its RigInputId
    bool includes_locked_ticks; // on which the camera is locked on to a target
    ARRAY(size_t) change_ticks; // on which the input changes
    WeightedValues gains;       // scratch space: turn over input, weighted by the input's size
} ResponseFitter;

static double input_change(const ResponseFitter *fitter, size_t index) {
    const Tick *tick = &fitter->trace->ticks.items[index];
    return tick->look_inputs[fitter->look_input] - tick[-1].look_inputs[fitter->look_input];
}

// NAN past the end of the trace, and across a cut.
static double turn_change(const ResponseFitter *fitter, size_t index) {
    if (index >= fitter->trace->ticks.count)
        return NAN;
    const Tick *tick = &fitter->trace->ticks.items[index];
    if (tick->is_cut || tick[-1].is_cut)
        return NAN;
    const int axis = fitter->look_input % LOOK_AXIS_COUNT;
    return tick->turn_degrees[axis] - tick[-1].turn_degrees[axis];
}

static bool is_tick_usable(const ResponseFitter *fitter, const Tick *tick) {
    return !tick->is_cut && (fitter->includes_locked_ticks || !tick->target_name);
}

// Lists the ticks on which the input changes, evenly thinned to MAX_CHANGES.
static void find_changes(ResponseFitter *fitter) {
    const Tick *ticks = fitter->trace->ticks.items;
    for (size_t i = 1; i < fitter->trace->ticks.count; i++) {
        const double threshold =
            MIN_RELATIVE_CHANGE * fabsf(ticks[i].look_inputs[fitter->look_input]);
        if (is_tick_usable(fitter, &ticks[i]) && fabs(input_change(fitter, i)) > threshold)
            PUSH(fitter->change_ticks, i);
    }
    const size_t found_count = fitter->change_ticks.count;
    if (found_count <= MAX_CHANGES)
        return;
    fitter->change_ticks.count = MAX_CHANGES;
    for (size_t i = 0; i < MAX_CHANGES; i++)
        fitter->change_ticks.items[i] = fitter->change_ticks.items[i * found_count / MAX_CHANGES];
}

static void add_gain(ResponseFitter *fitter, double turn, double input) {
    PUSH(fitter->gains, (WeightedValue){.value = turn / input, .weight = fabs(input)});
}

// Scores a gain against the fitter's observed gains. Each observation counts for as much of its
// turn as agrees with the prediction. A poor fit scores 0.
static LookResponse score_gain(const ResponseFitter *fitter, double gain, int delay) {
    double explained = 0;
    double predicted = 0;
    EACH (observed, fitter->gains) {
        explained += observed->weight * fmax(fabs(gain) - fabs(observed->value - gain), 0);
        predicted += observed->weight * fabs(gain);
    }
    LookResponse response = {.gain = gain, .delay_ticks = delay};
    if (explained >= MIN_FIT * predicted && explained > MIN_EXPLAINED_DEGREES) {
        response.explained_degrees = explained;
        response.fit = explained / predicted;
    }
    return response;
}

// Tries the three quartiles of the observed gains, and returns the best.
static LookResponse fit_with_delay(ResponseFitter *fitter, int delay) {
    fitter->gains.count = 0;
    EACH (index, fitter->change_ticks) {
        const double turn = turn_change(fitter, *index + (size_t)delay);
        if (!isnan(turn))
            add_gain(fitter, turn, input_change(fitter, *index));
    }
    LookResponse best = {0};
    for (int quartile = 1; quartile <= 3; quartile++) {
        const double gain = weighted_quantile(&fitter->gains, quartile / 4.0);
        const LookResponse response = score_gain(fitter, gain, delay);
        if (response.explained_degrees > best.explained_degrees)
            best = response;
    }
    return best;
}

// The regressors for the change of turning `delay` ticks after `index`. X is the input's change at
// `index`, and Y and Z are the changes of turning one and two ticks before the response.
static Vec3 regressors_at(const ResponseFitter *fitter, size_t index, int delay) {
    const size_t response_index = index + (size_t)delay;
    return (Vec3){.x = input_change(fitter, index),
                  .y = response_index > 1 ? turn_change(fitter, response_index - 1) : NAN,
                  .z = response_index > 2 ? turn_change(fitter, response_index - 2) : NAN};
}

// The least-squares coefficients of regressors_at, from the normal equations.
static Vec3 solve_regression(const ResponseFitter *fitter, int delay) {
    Affine normal_matrix = {0};
    Vec3 right_side = {0};
    EACH (index, fitter->change_ticks) {
        const Vec3 regressors = regressors_at(fitter, *index, delay);
        const double turn = turn_change(fitter, *index + (size_t)delay);
        if (isnan(turn + regressors.y + regressors.z))
            continue;
        normal_matrix.x = vec_add(normal_matrix.x, vec_scale(regressors, regressors.x));
        normal_matrix.y = vec_add(normal_matrix.y, vec_scale(regressors, regressors.y));
        normal_matrix.z = vec_add(normal_matrix.z, vec_scale(regressors, regressors.z));
        right_side = vec_add(right_side, vec_scale(regressors, turn));
    }
    const Affine inverse = rt_affine_inverse(&normal_matrix);
    return affine_transform_vector(&inverse, right_side);
}

// How well a delay fits if the camera smooths its turning, and so carries on with part of its
// earlier motion. That part is found by regression, and subtracted.
static double fit_with_smoothing(ResponseFitter *fitter, int delay) {
    const Vec3 coefficients = solve_regression(fitter, delay);
    fitter->gains.count = 0;
    EACH (index, fitter->change_ticks) {
        const Vec3 regressors = regressors_at(fitter, *index, delay);
        const double residual = turn_change(fitter, *index + (size_t)delay) -
                                coefficients.y * regressors.y - coefficients.z * regressors.z;
        if (!isnan(residual))
            add_gain(fitter, residual, regressors.x);
    }
    return score_gain(fitter, coefficients.x, delay).fit;
}

// Looks for the onset of the response before its strongest delay, which may be only the peak of a
// smoothed response, or a jump that came by chance.
static LookResponse find_onset(ResponseFitter *fitter, LookResponse strongest) {
    const size_t change_count = fitter->change_ticks.count;
    // An earlier delay that fits almost perfectly, and about as well, is the onset.
    const double min_earlier_fit = fmax(strongest.fit - 0.02, 0.95);
    for (int delay = 0; change_count > 1 && delay < strongest.delay_ticks; delay++) {
        const LookResponse earlier = fit_with_delay(fitter, delay);
        if (earlier.fit >= min_earlier_fit)
            return earlier;
    }
    if (change_count < MIN_CHANGES_FOR_REGRESSION || strongest.delay_ticks == 0)
        return strongest;

    // With smoothing allowed for, an earlier delay must leave at most half as much unexplained.
    const double strongest_fit =
        fmax(strongest.fit, fit_with_smoothing(fitter, strongest.delay_ticks));
    double fit_to_beat = fmax((1 + strongest_fit) / 2 + 1e-3, 0.6);
    LookResponse onset = strongest;
    for (int delay = strongest.delay_ticks - 1; delay >= 0; delay--) {
        const double fit = fit_with_smoothing(fitter, delay);
        if (fit > fit_to_beat) {
            onset.delay_ticks = delay;
            fit_to_beat = fit;
        }
    }
    return onset;
}

// The sums over one gesture: a run of ticks with input, up to a pause.
typedef struct {
    double input, turn;
    size_t tick_count;
    size_t idle_tick_count; // since the last tick with input
} Gesture;

// The whole turn for a unit of input, however the camera spreads it over time. It is the median
// over gestures.
static double steady_state_gain(ResponseFitter *fitter, int delay) {
    const Trace *trace = fitter->trace;
    const size_t pause_ticks = trace_ticks_in(trace, GESTURE_PAUSE_SECONDS);
    Gesture gesture = {0};
    fitter->gains.count = 0;
    for (size_t i = 0; i + (size_t)delay < trace->ticks.count; i++) {
        const float input = trace->ticks.items[i].look_inputs[fitter->look_input];
        const Tick *response = &trace->ticks.items[i + (size_t)delay];
        const bool is_usable = is_tick_usable(fitter, response);
        if (is_usable && (gesture.tick_count > 0 || input != 0)) {
            gesture.input += input;
            gesture.turn += response->turn_degrees[fitter->look_input % LOOK_AXIS_COUNT];
            gesture.idle_tick_count = input == 0 ? gesture.idle_tick_count + 1 : 0;
            gesture.tick_count++;
        }
        const bool is_last_tick = i + (size_t)delay + 1 == trace->ticks.count;
        const bool has_ended = !is_usable || is_last_tick ||
                               gesture.idle_tick_count >= pause_ticks ||
                               gesture.tick_count >= MAX_GESTURE_PAUSES * pause_ticks;
        if (!has_ended)
            continue;
        if (gesture.input != 0)
            add_gain(fitter, gesture.turn, gesture.input);
        gesture = (Gesture){0};
    }
    return weighted_quantile(&fitter->gains, 0.5);
}

static LookResponse fit_response(const Trace *trace, int look_input, bool includes_locked_ticks) {
    ResponseFitter fitter = {
        .trace = trace, .look_input = look_input, .includes_locked_ticks = includes_locked_ticks};
    find_changes(&fitter);
    const int max_delay = (int)trace_ticks_in(trace, MAX_DELAY_SECONDS);
    LookResponse best = {0};
    for (int delay = 0; fitter.change_ticks.count > 0 && delay <= max_delay; delay++) {
        const LookResponse response = fit_with_delay(&fitter, delay);
        if (response.explained_degrees > LONGER_DELAY_MARGIN * best.explained_degrees)
            best = response;
    }
    best = find_onset(&fitter, best);
    if (best.explained_degrees > 0) {
        // Smoothing only ever makes the initial gain smaller than the steady-state gain.
        const double gain = steady_state_gain(&fitter, best.delay_ticks);
        if (gain / best.gain > MIN_SMOOTHING_RATIO && gain / best.gain < MAX_SMOOTHING_RATIO)
            best.gain = gain;
    }
    free(fitter.change_ticks.items);
    free(fitter.gains.items);
    return best;
}

static void add_predicted_turns(Trace *trace, int look_input, LookResponse response) {
    Tick *ticks = trace->ticks.items;
    const size_t delay = (size_t)response.delay_ticks;
    for (size_t i = delay; i < trace->ticks.count; i++)
        ticks[i].input_turn_degrees[look_input % LOOK_AXIS_COUNT] +=
            (float)(response.gain * ticks[i - delay].look_inputs[look_input]);
}

void look_response_measure(Trace *trace) {
    for (int look_input = 0; look_input < LOOK_INPUT_COUNT; look_input++) {
        // Most games ignore look input while they are locked on, so first try without those ticks.
        LookResponse response = fit_response(trace, look_input, false);
        if (response.explained_degrees == 0 && trace->features & HAS_TARGET)
            response = fit_response(trace, look_input, true);
        trace->look_responses[look_input] = response;
        if (response.explained_degrees > 0)
            add_predicted_turns(trace, look_input, response);
    }
    if (look_response_strongest(trace))
        trace->features |= HAS_LOOK_RESPONSE;
}

const LookResponse *look_response_strongest(const Trace *trace) {
    static const RigInputId player_inputs[] = {RIG_LOOK_X, RIG_LOOK_Y, RIG_STICK_X, RIG_STICK_Y};
    const LookResponse *strongest = NULL;
    for (size_t i = 0; i < COUNT_OF(player_inputs); i++) {
        const LookResponse *response = &trace->look_responses[player_inputs[i]];
        if (response->explained_degrees > (strongest ? strongest->explained_degrees : 0))
            strongest = response;
    }
    return strongest;
}
