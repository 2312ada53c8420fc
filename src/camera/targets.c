#include "camera/targets.h"

typedef struct {
    double time, seconds;
    const Mark *mark;
} Change;

struct Targets {
    Crew *crew;
    bool are_recorded;
    Change *changes; // of the shot; the first was always so
    size_t count;
    Mark **marks; // by body, as the recording comes to name them; NULL until it names one
};

static bool add_change(Targets *targets, Aim aim, double time, double seconds, const char *key) {
    Crew *crew = targets->crew;
    const Mark *mark = aim.entity ? crew_entity(crew, aim.entity, key) : NULL;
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

Targets *targets_create(Crew *crew) {
    const CameraSettings *settings = &crew->settings;
    Beats beats = {0};
    bool valid = events_beats(&crew->clip->reel->events, settings->targets, (BeatRules){"targets"},
                              &beats, crew->report);
    Targets *targets = POOL_NEW(&crew->pool, 1, Targets);
    *targets = (Targets){crew, !settings->target.given && !beats.count && crew->recorded.focus >= 0,
                         POOL_NEW(&crew->pool, beats.count + 1, Change)};
    valid = valid && add_change(targets, settings->target, -INFINITY, 0, "target");
    EACH (beat, beats) {
        valid =
            valid &&
            (beat->target.given ||
             rt_fail(crew->report, "targets: the change at %g s needs a target, or null for none",
                     beat->at.seconds)) &&
            add_change(targets, beat->target, beat->at.seconds,
                       given_or(beat->blend, settings->target_blend), "targets");
    }
    free(beats.items);
    return valid ? targets : NULL;
}

static int body_in(const Crew *crew, double track) {
    return rt_take_referent(crew->scene->take, KIND_ENTITY, track)
               ? crew->scene->body_of_track[(int)track]
               : -1;
}

// When the game's target is the one being filmed, the two change places.
static const Mark *recorded_mark(Targets *targets, const double *row) {
    Crew *crew = targets->crew;
    int body = body_in(crew, row[FOCUS_TARGET]);
    if (body == crew->subject->body)
        body = body_in(crew, row[FOCUS_SUBJECT]);
    if (body < 0 || body == crew->subject->body)
        return NULL;
    if (!targets->marks)
        targets->marks = POOL_NEW(&crew->pool, crew->scene->bodies.count, Mark *);
    if (!targets->marks[body])
        targets->marks[body] =
            mark_of_body(&crew->pool, &crew->spell, crew->scene, body, crew->settings.smoothing);
    return targets->marks[body];
}

static double weight_of(double since, double seconds) {
    return seconds > 0 ? fade_in(since, 0, seconds) : since >= -SAMPLE_SLACK;
}

static void visit_recorded(Targets *targets, double time, void (*visit)(void *, Lock), void *user) {
    Take *take = targets->crew->scene->take;
    double seconds = targets->crew->settings.target_blend;
    Rows rows = rt_take_rows(take, targets->crew->recorded.focus, time - seconds, time);
    // A lock that the recording starts with needs no changing to.
    size_t settled = rt_rows_until(rows, fmax(time - seconds, rt_take_start(take)));
    const Mark *last = settled ? recorded_mark(targets, rows_at(rows, settled - 1)) : NULL;
    visit(user, (Lock){last, 1});
    for (size_t i = settled; i < rows.count && rows_at(rows, i)[ROW_TIME] < time; i++) {
        const Mark *mark = recorded_mark(targets, rows_at(rows, i));
        if (mark != last)
            visit(user, (Lock){mark, weight_of(time - rows_at(rows, i)[ROW_TIME], seconds)});
        last = mark;
    }
}

void targets_visit(Targets *targets, double time, void (*visit)(void *user, Lock lock),
                   void *user) {
    if (targets->are_recorded) {
        visit_recorded(targets, time, visit, user);
        return;
    }
    const Change *changes = targets->changes;
    size_t first = targets->count - 1;
    while (weight_of(time - changes[first].time, changes[first].seconds) < 1)
        first--;
    for (size_t i = first; i < targets->count && changes[i].time <= time + SAMPLE_SLACK; i++)
        visit(user, (Lock){changes[i].mark, weight_of(time - changes[i].time, changes[i].seconds)});
}
