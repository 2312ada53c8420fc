#include "camera/lock_targets.h"

typedef struct {
    double time, seconds;
    const TrackedPoint *mark;
} Change;

struct LockTargets {
    CameraContext *crew;
    bool are_recorded;
    Change *changes; // of the shot; the first was always so
    size_t count;
    TrackedPoint **marks; // by body, as the recording comes to name them; NULL until it names one
};

static bool add_change(LockTargets *targets, EntityOrPoint aim, double time, double seconds,
                       const char *key) {
    CameraContext *crew = targets->crew;
    const TrackedPoint *mark = aim.entity ? crew_entity(crew, aim.entity, key) : NULL;
    if (mark && mark->body == crew->subject->body)
        return rt_fail(
            crew->report,
            "%s: \"%s\" is the subject; lock on to something else, or name another subject", key,
            aim.entity);
    targets->changes[targets->count++] = (Change){time, seconds, mark};
    if (seconds == 0 && isfinite(time))
        spell_add_cut(&crew->spell, time);
    return mark || !aim.entity;
}

LockTargets *targets_create(CameraContext *crew) {
    const CameraSettings *settings = &crew->settings;
    TimedItems beats = {0};
    bool valid = event_index_resolve_items(&crew->clip->replay->events, settings->target_changes,
                                           (TimedItemOptions){"targets"}, &beats, crew->report);
    LockTargets *targets = POOL_NEW(&crew->pool, 1, LockTargets);
    *targets = (LockTargets){
        crew, !settings->target.is_set && !beats.count && crew->recorded.focus_track >= 0,
        POOL_NEW(&crew->pool, beats.count + 1, Change)};
    valid = valid && add_change(targets, settings->target, -INFINITY, 0, "target");
    EACH (beat, beats) {
        valid =
            valid &&
            (beat->target.is_set ||
             rt_fail(crew->report, "targets: the change at %g s needs a target, or null for none",
                     beat->at.seconds)) &&
            add_change(targets, beat->target, beat->at.seconds,
                       number_or(beat->blend_seconds, settings->target_blend_seconds), "targets");
    }
    free(beats.items);
    return valid ? targets : NULL;
}

static int body_in(const CameraContext *crew, double track) {
    return rt_take_definition(crew->scene->take, KIND_ENTITY, track)
               ? crew->scene->body_of_track[(int)track]
               : -1;
}

// When the game's target is the one being filmed, the two change places.
static const TrackedPoint *recorded_mark(LockTargets *targets, const double *row) {
    CameraContext *crew = targets->crew;
    int body = body_in(crew, row[FOCUS_TARGET]);
    if (body == crew->subject->body)
        body = body_in(crew, row[FOCUS_SUBJECT]);
    if (body < 0 || body == crew->subject->body)
        return NULL;
    if (!targets->marks)
        targets->marks = POOL_NEW(&crew->pool, crew->scene->bodies.count, TrackedPoint *);
    if (!targets->marks[body])
        targets->marks[body] = mark_of_body(&crew->pool, &crew->spell, crew->scene, body,
                                            crew->settings.smoothing_seconds);
    return targets->marks[body];
}

static double weight_of(double since, double seconds) {
    return seconds > 0 ? smooth_ramp(since, 0, seconds) : since >= -SAMPLE_TIME_TOLERANCE;
}

static void visit_recorded(LockTargets *targets, double time, void (*visit)(void *, WeightedTarget),
                           void *user) {
    Take *take = targets->crew->scene->take;
    double seconds = targets->crew->settings.target_blend_seconds;
    RowSpan rows = rt_take_rows(take, targets->crew->recorded.focus_track, time - seconds, time);
    // A lock that the recording starts with needs no changing to.
    size_t settled = rt_rows_count_until(rows, fmax(time - seconds, rt_take_start(take)));
    const TrackedPoint *last = settled ? recorded_mark(targets, rows_at(rows, settled - 1)) : NULL;
    visit(user, (WeightedTarget){last, 1});
    for (size_t i = settled; i < rows.count && rows_at(rows, i)[ROW_TIME] < time; i++) {
        const TrackedPoint *mark = recorded_mark(targets, rows_at(rows, i));
        if (mark != last)
            visit(user,
                  (WeightedTarget){mark, weight_of(time - rows_at(rows, i)[ROW_TIME], seconds)});
        last = mark;
    }
}

void targets_visit(LockTargets *targets, double time,
                   void (*visit)(void *user, WeightedTarget lock), void *user) {
    if (targets->are_recorded) {
        visit_recorded(targets, time, visit, user);
        return;
    }
    const Change *changes = targets->changes;
    size_t first = targets->count - 1;
    while (weight_of(time - changes[first].time, changes[first].seconds) < 1)
        first--;
    for (size_t i = first; i < targets->count && changes[i].time <= time + SAMPLE_TIME_TOLERANCE;
         i++)
        visit(user, (WeightedTarget){changes[i].mark,
                                     weight_of(time - changes[i].time, changes[i].seconds)});
}
