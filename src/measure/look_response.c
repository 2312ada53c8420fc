// Changes of the input are matched with changes of the turning, some ticks later. Matching changes
// finds when a smoothed camera begins to answer, and medians keep its faults out of the answer.
#include "measure/look_response.h"

#include "base/statistics.h"

static const double LONGEST_DELAY = 0.5, BLOCK_SECONDS = 0.5;
static const double LEAST_FIT = 0.45;     // unrelated signals reach about 0.3
static const double MOST_SMOOTHING = 100; // as with a half-life of over a second
enum { MOST_CHANGES = 2000 };

typedef struct {
    const Trace *trace;
    int look;
    ARRAY(size_t) changes; // ticks on which the input does
    WeightedValues ratios;
} Fitting;

static double change_of_input(const Fitting *fitting, const Tick *tick) {
    return tick->look_inputs[fitting->look] - tick[-1].look_inputs[fitting->look];
}

// NAN past the end, and across a cut.
static double change_of_turn(const Fitting *fitting, size_t place) {
    if (place >= fitting->trace->ticks.count)
        return NAN;
    const Tick *tick = &fitting->trace->ticks.items[place];
    int axis = fitting->look % LOOK_AXIS_COUNT;
    return tick->is_cut || tick[-1].is_cut ? NAN
                                           : tick->turn_degrees[axis] - tick[-1].turn_degrees[axis];
}

static void list_changes(Fitting *fitting, bool heeds_locked) {
    const Tick *ticks = fitting->trace->ticks.items;
    for (size_t i = 1; i < fitting->trace->ticks.count; i++) {
        double change = fabs(change_of_input(fitting, &ticks[i]));
        if (!ticks[i].is_cut && (heeds_locked || !ticks[i].target_name) &&
            change > 1e-5 * fabsf(ticks[i].look_inputs[fitting->look]))
            PUSH(fitting->changes, i);
    }
    size_t count = fitting->changes.count;
    fitting->changes.count = count < MOST_CHANGES ? count : MOST_CHANGES;
    for (size_t i = 0; i < fitting->changes.count; i++)
        fitting->changes.items[i] = fitting->changes.items[i * count / fitting->changes.count];
}

// A change of turning counts for as much as it agrees with what the gain foretells.
static double agreement(const WeightedValues *ratios, double gain, double *degrees) {
    double agreed = 0, foretold = 0;
    EACH (ratio, *ratios) {
        agreed += ratio->weight * fmax(fabs(gain) - fabs(ratio->value - gain), 0);
        foretold += ratio->weight * fabs(gain);
    }
    *degrees = agreed >= LEAST_FIT * foretold && agreed > 1e-3 ? agreed : 0;
    return *degrees > 0 ? agreed / foretold : 0;
}

static LookResponse fit_with_delay(Fitting *fitting, int delay) {
    fitting->ratios.count = 0;
    EACH (place, fitting->changes) {
        double input = change_of_input(fitting, &fitting->trace->ticks.items[*place]);
        double turn = change_of_turn(fitting, *place + (size_t)delay);
        if (!isnan(turn))
            PUSH(fitting->ratios, (WeightedValue){turn / input, fabs(input)});
    }
    LookResponse best = {0};
    for (int quarter = 1; quarter < 4; quarter++) {
        LookResponse response = {weighted_quantile(&fitting->ratios, quarter / 4.0), delay};
        response.fit = agreement(&fitting->ratios, response.gain, &response.explained_degrees);
        best = response.explained_degrees > best.explained_degrees ? response : best;
    }
    return best;
}

// The input's change, and the two changes of turning before the one that would answer it.
static Vec3 causes_of(const Fitting *fitting, size_t place, int delay) {
    size_t answer = place + (size_t)delay;
    return (Vec3){change_of_input(fitting, &fitting->trace->ticks.items[place]),
                  answer > 1 ? change_of_turn(fitting, answer - 1) : NAN,
                  answer > 2 ? change_of_turn(fitting, answer - 2) : NAN};
}

// How well a delay fits if the camera smooths, and so carries on with part of what it was doing.
// That part is found by least squares.
static double fit_if_smoothed(Fitting *fitting, int delay) {
    Affine squares = {{0}};
    Vec3 products = {0};
    EACH (place, fitting->changes) {
        Vec3 causes = causes_of(fitting, *place, delay);
        double turn = change_of_turn(fitting, *place + (size_t)delay);
        if (isnan(turn + causes.y + causes.z))
            continue;
        squares = (Affine){vec_add(squares.x, vec_scale(causes, causes.x)),
                           vec_add(squares.y, vec_scale(causes, causes.y)),
                           vec_add(squares.z, vec_scale(causes, causes.z))};
        products = vec_add(products, vec_scale(causes, turn));
    }
    Affine inverse = rt_affine_inverse(&squares);
    Vec3 weights = affine_transform_vector(&inverse, products);
    fitting->ratios.count = 0;
    EACH (place, fitting->changes) {
        Vec3 causes = causes_of(fitting, *place, delay);
        double own = change_of_turn(fitting, *place + (size_t)delay) - weights.y * causes.y -
                     weights.z * causes.z;
        if (!isnan(own))
            PUSH(fitting->ratios, (WeightedValue){own / causes.x, fabs(causes.x)});
    }
    return agreement(&fitting->ratios, weights.x, &(double){0});
}

// The strongest answer may be the swell of a smoothed one, or a fault that came by chance.
static LookResponse find_beginning(Fitting *fitting, LookResponse strongest) {
    enum { FEWEST_TO_FIT = 20 };
    for (int delay = 0; fitting->changes.count > 1 && delay < strongest.delay_ticks; delay++) {
        LookResponse earlier = fit_with_delay(fitting, delay);
        if (earlier.fit >= fmax(strongest.fit - 0.02, 0.95))
            return earlier;
    }
    if (fitting->changes.count < FEWEST_TO_FIT || !strongest.delay_ticks)
        return strongest;
    // An earlier delay must leave at most half as much unexplained.
    double best = fmax(
        (1 + fmax(strongest.fit, fit_if_smoothed(fitting, strongest.delay_ticks))) / 2 + 1e-3, 0.6);
    for (int delay = strongest.delay_ticks; delay-- > 0;) {
        double fit = fit_if_smoothed(fitting, delay);
        strongest.delay_ticks = fit > best ? delay : strongest.delay_ticks;
        best = fmax(best, fit);
    }
    return strongest;
}

// All that the camera turns for a unit of input, however it spreads that over time. Blocks are
// taken between pauses of the input where there are any.
static double whole_gain(Fitting *fitting, int delay, bool heeds_locked) {
    const Trace *trace = fitting->trace;
    const Tick *ticks = trace->ticks.items;
    size_t block = trace_ticks_in(trace, BLOCK_SECONDS), quiet = 0, length = 0;
    double input = 0, turn = 0;
    fitting->ratios.count = 0;
    for (size_t i = 0; i + (size_t)delay < trace->ticks.count; i++) {
        const Tick *answer = &ticks[i + (size_t)delay];
        float own = ticks[i].look_inputs[fitting->look];
        bool is_heeded = !answer->is_cut && (heeds_locked || !answer->target_name);
        if (is_heeded && (length || own != 0)) {
            input += own;
            turn += answer->turn_degrees[fitting->look % LOOK_AXIS_COUNT];
            quiet = own == 0 ? quiet + 1 : 0;
            length++;
        }
        if (is_heeded && quiet < block && length < 4 * block &&
            i + (size_t)delay + 1 < trace->ticks.count)
            continue;
        if (input != 0)
            PUSH(fitting->ratios, (WeightedValue){turn / input, fabs(input)});
        input = turn = 0;
        quiet = length = 0;
    }
    return weighted_quantile(&fitting->ratios, 0.5);
}

static LookResponse fit(const Trace *trace, int look, bool heeds_locked) {
    Fitting fitting = {trace, look};
    list_changes(&fitting, heeds_locked);
    LookResponse best = {0};
    for (int delay = 0; fitting.changes.count && delay <= (int)trace_ticks_in(trace, LONGEST_DELAY);
         delay++) {
        LookResponse response = fit_with_delay(&fitting, delay);
        if (response.explained_degrees > 1.002 * best.explained_degrees) // of equals, the earliest
            best = response;
    }
    best = find_beginning(&fitting, best);
    // Smoothing only ever makes the first answer smaller than the whole.
    double whole =
        best.explained_degrees > 0 ? whole_gain(&fitting, best.delay_ticks, heeds_locked) : NAN;
    best.gain = whole / best.gain > 1.1 && whole / best.gain < MOST_SMOOTHING ? whole : best.gain;
    free(fitting.changes.items);
    free(fitting.ratios.items);
    return best;
}

void look_response_measure(Trace *trace) {
    for (int look = 0; look < LOOK_INPUT_COUNT; look++) {
        // Most games ignore look input while they are locked on.
        LookResponse response = fit(trace, look, false);
        if (response.explained_degrees == 0 && trace->features & HAS_TARGET)
            response = fit(trace, look, true);
        trace->look_responses[look] = response;
        for (size_t i = (size_t)response.delay_ticks;
             response.explained_degrees > 0 && i < trace->ticks.count; i++)
            trace->ticks.items[i].input_turn_degrees[look % LOOK_AXIS_COUNT] +=
                (float)(response.gain *
                        trace->ticks.items[i - (size_t)response.delay_ticks].look_inputs[look]);
    }
    trace->features |= look_response_strongest(trace) ? HAS_LOOK_RESPONSE : 0;
}

const LookResponse *look_response_strongest(const Trace *trace) {
    static const RigInputId own[] = {RIG_LOOK_X, RIG_LOOK_Y, RIG_STICK_X, RIG_STICK_Y};
    const LookResponse *best = NULL;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const LookResponse *response = &trace->look_responses[own[i]];
        best = response->explained_degrees > (best ? best->explained_degrees : 0) ? response : best;
    }
    return best;
}
