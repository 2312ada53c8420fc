// Interpolates between the rows of an animation track.
// A *row* is one recorded sample, as an array of doubles. It has two *slots*, for the current
// animation and for the previous one, and the weight of the previous one. A slot is the columns
// PLAYBACK_CLIP, PLAYBACK_TIME and PLAYBACK_ONCE. The first is the number under which the take
// defines the animation's name, as a *word*.
#include "scene/animation_playback.h"

// An animation whose time goes back faster than this between two rows, in multiples of normal
// speed, was restarted.
static const double MAX_REWIND_SPEED = 8;

typedef struct {
    Take *take;
    AnimatedModel *animated_model;
} PlaybackSource;

void animated_model_destroy(AnimatedModel *animated_model) {
    if (!animated_model)
        return;
    free(animated_model->name);
    model_free(&animated_model->model);
    rt_name_map_free(&animated_model->missing_animations);
    free(animated_model);
}

static void warn_once_of_missing_animation(AnimatedModel *animated_model, const char *name) {
    if (rt_name_map_find(&animated_model->missing_animations, name) >= 0)
        return;
    rt_name_map_set(&animated_model->missing_animations, name, 0);
    NameSuggestions suggestions = {.query = name};
    EACH (animation, animated_model->model.animations)
        rt_suggestions_offer(&suggestions, animation->name);
    if (suggestions.best)
        rt_warn(animated_model->report,
                "%s has no clip \"%s\", so it rests; the nearest name is \"%s\"",
                animated_model->name, name, suggestions.best);
    else
        rt_warn(animated_model->report, "%s has no clip \"%s\", nor any other",
                animated_model->name, name);
}

// NULL for the rest pose.
static const Animation *find_slot_animation(PlaybackSource source, const double *slot) {
    const Definition *word =
        rt_take_definition(source.take, KIND_INTERNED_NAME, slot[PLAYBACK_CLIP]);
    if (!word)
        return NULL;
    const Animation *animation = model_find_animation(&source.animated_model->model, word->name);
    if (!animation)
        warn_once_of_missing_animation(source.animated_model, word->name);
    return animation;
}

static bool slot_loops(const double *slot) {
    return slot[PLAYBACK_ONCE] == 0;
}

// The time within one animation, as a linear function of the world time since a row.
typedef struct {
    const double *slot; // says which animation, and whether it loops
    double start_time;  // within the animation, at the row
    double speed;
} AnimationClock;

static AnimationClock clock_starting_at(const double *slot) {
    return (AnimationClock){.slot = slot, .start_time = slot[PLAYBACK_TIME], .speed = 1};
}

// For a slot of the next row, which is `interval_seconds` later.
static AnimationClock clock_arriving_at(const double *slot, double interval_seconds) {
    return (AnimationClock){
        .slot = slot, .start_time = slot[PLAYBACK_TIME] - interval_seconds, .speed = 1};
}

// Finds the clock that leads from one slot to a slot of the next row. Returns false if the second
// does not continue the first: it is another animation, or a restart.
static bool connect_slots(PlaybackSource source, const double *from, const double *to,
                          double interval_seconds, AnimationClock *clock) {
    if (from[PLAYBACK_CLIP] != to[PLAYBACK_CLIP])
        return false;
    const Animation *animation = find_slot_animation(source, from);
    double from_time = from[PLAYBACK_TIME], to_time = to[PLAYBACK_TIME];
    double advance = to_time - from_time;
    if (animation && slot_loops(from)) {
        // Games often wrap a looping animation's time themselves. That can be undone if the rows
        // are less than half of a loop apart.
        double duration = animation->duration_seconds;
        bool may_be_wrapped = fmax(from_time, to_time) <= duration * (1 + 1e-6);
        if (may_be_wrapped && interval_seconds < duration / 2)
            advance = remainder(advance, duration);
    }
    *clock = (AnimationClock){
        .slot = from, .start_time = from_time, .speed = advance / interval_seconds};
    bool runs_forwards = advance > 0 && to_time > from_time;
    return !animation || runs_forwards || fabs(clock->speed) <= MAX_REWIND_SPEED;
}

// A whole AnimationBlend, as a linear function of the world time since a row.
typedef struct {
    AnimationClock current, previous;
    double previous_weight; // at the row
    double weight_per_second;
} BlendRamp;

// For a row that no other continues: both animations run on at normal speed.
static BlendRamp extrapolate_row(const double *row) {
    return (BlendRamp){.current = clock_starting_at(row + ANIMATION_CURRENT),
                       .previous = clock_starting_at(row + ANIMATION_PREVIOUS),
                       .previous_weight = row[ANIMATION_FADE]};
}

// Finds the ramp from the row at `index` to the next. Returns false if the pose jumps there.
static bool connect_rows(PlaybackSource source, RowSpan rows, size_t index, BlendRamp *ramp) {
    if (!rt_rows_are_continuous(rows, index + 1))
        return false;
    const double *row = rows_at(rows, index);
    const double *next_row = rows_at(rows, index + 1);
    double interval = next_row[ROW_TIME] - row[ROW_TIME];
    bool starts_unblended = row[ANIMATION_FADE] == 0;
    bool ends_blended = next_row[ANIMATION_FADE] > 0;
    *ramp = extrapolate_row(row);
    if (connect_slots(source, row + ANIMATION_CURRENT, next_row + ANIMATION_CURRENT, interval,
                      &ramp->current)) {
        if (starts_unblended)
            ramp->previous = clock_arriving_at(next_row + ANIMATION_PREVIOUS, interval);
        else if (ends_blended &&
                 !connect_slots(source, row + ANIMATION_PREVIOUS, next_row + ANIMATION_PREVIOUS,
                                interval, &ramp->previous))
            return false;
    } else {
        // It is still continuous if a cross-fade starts here, so that the current animation has
        // become the previous one.
        if (!starts_unblended || !ends_blended ||
            !connect_slots(source, row + ANIMATION_CURRENT, next_row + ANIMATION_PREVIOUS, interval,
                           &ramp->previous))
            return false;
        ramp->current = clock_arriving_at(next_row + ANIMATION_CURRENT, interval);
        ramp->previous_weight = 1;
    }
    ramp->weight_per_second = (next_row[ANIMATION_FADE] - ramp->previous_weight) / interval;
    return true;
}

static PlayingAnimation read_clock(PlaybackSource source, AnimationClock clock,
                                   double elapsed_seconds) {
    const Animation *animation = find_slot_animation(source, clock.slot);
    double time = clock.start_time + clock.speed * elapsed_seconds;
    if (animation && slot_loops(clock.slot) && animation->duration_seconds > 0)
        time -= animation->duration_seconds * floor(time / animation->duration_seconds);
    return (PlayingAnimation){.animation = animation, .time = time};
}

// Walks from the row at `index` towards the last row at or before `world_time`, and stops at a
// jump.
static size_t walk_to_time(PlaybackSource source, RowSpan rows, size_t index, double world_time) {
    BlendRamp unused_ramp;
    while (index > 0 && rows_at(rows, index)[ROW_TIME] > world_time &&
           connect_rows(source, rows, index - 1, &unused_ramp))
        index--;
    while (index + 1 < rows.count && rows_at(rows, index + 1)[ROW_TIME] <= world_time &&
           connect_rows(source, rows, index, &unused_ramp))
        index++;
    return index;
}

AnimationBlend animation_playback_at(Take *take, int track, AnimatedModel *animated_model,
                                     SampleTime time) {
    if (track < 0)
        return (AnimationBlend){0};
    size_t rows_until_anchor = 0;
    RowSpan rows = rt_sample_rows(take, track, time, &rows_until_anchor);
    if (!rows_until_anchor || row_flags(rows_at(rows, rows_until_anchor - 1)) & ROW_FLAG_GONE)
        return (AnimationBlend){0};

    // The walk starts at `time.anchor`, which all the instants of one exposure share, so that they
    // all stay on one side of a jump.
    const PlaybackSource source = {.take = take, .animated_model = animated_model};
    size_t index = walk_to_time(source, rows, rows_until_anchor - 1, time.time);
    const double *row = rows_at(rows, index);
    double elapsed = time.time - row[ROW_TIME];
    BlendRamp ramp;
    if (elapsed < 0 || !connect_rows(source, rows, index, &ramp))
        ramp = extrapolate_row(row);

    AnimationBlend blend = {
        .current = read_clock(source, ramp.current, elapsed),
        .previous_weight = clamp(ramp.previous_weight + ramp.weight_per_second * elapsed, 0, 1)};
    if (blend.previous_weight > 0)
        blend.previous = read_clock(source, ramp.previous, elapsed);
    return blend;
}
