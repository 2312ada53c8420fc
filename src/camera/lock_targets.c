// Reads a lock-on's changes of target from the shot, or from the recorded camera's focus track.
#include "camera/lock_targets.h"

#include <assert.h>

typedef struct {
    double time, blend_seconds; // world time
    const TrackedPoint *point;  // NULL for no target
} TargetChange;

struct LockTargets {
    CameraContext *context;
    bool uses_recording;
    TargetChange *changes; // the shot's, in order of time. The first is at -INFINITY
    size_t change_count;
    TrackedPoint **points_by_body; // for recorded targets; it and its items are made on first use
};

static double blend_weight(double elapsed_seconds, double blend_seconds) {
    if (blend_seconds > 0)
        return smooth_ramp(elapsed_seconds, 0, blend_seconds);
    return elapsed_seconds >= -SAMPLE_TIME_TOLERANCE ? 1 : 0;
}

// ---- The shot's targets

static bool add_change(LockTargets *targets, const char *entity, TargetChange change,
                       const char *setting_key) {
    CameraContext *context = targets->context;
    if (entity) {
        change.point = context_track_entity(context, entity, setting_key);
        if (!change.point)
            return false;
        if (change.point->body == context->subject->body)
            return rt_fail(
                context->report,
                "%s: \"%s\" is the subject; lock on to something else, or name another subject",
                setting_key, entity);
    }
    targets->changes[targets->change_count++] = change;
    if (change.blend_seconds == 0 && isfinite(change.time))
        segment_add_cut(&context->segment, change.time);
    return true;
}

static bool add_changes(LockTargets *targets, const TimedItems *items) {
    CameraContext *context = targets->context;
    const CameraSettings *settings = &context->settings;
    targets->changes = POOL_NEW(&context->pool, items->count + 1, TargetChange);
    if (!add_change(targets, settings->target.entity, (TargetChange){.time = -INFINITY}, "target"))
        return false;
    EACH (item, *items) {
        if (!item->target.is_set)
            return rt_fail(context->report,
                           "targets: the change at %g s needs a target, or null for none",
                           item->at.seconds);
        const TargetChange change = {
            .time = item->at.seconds,
            .blend_seconds = number_or(item->blend_seconds, settings->target_blend_seconds)};
        if (!add_change(targets, item->target.entity, change, "targets"))
            return false;
    }
    return true;
}

LockTargets *lock_targets_create(CameraContext *context) {
    assert(context->subject);
    const CameraSettings *settings = &context->settings;
    LockTargets *targets = POOL_NEW(&context->pool, 1, LockTargets);
    targets->context = context;
    TimedItems items = {0};
    const bool is_valid =
        event_index_resolve_items(&context->clip->replay->events, settings->target_changes,
                                  (TimedItemOptions){.key = "targets"}, &items, context->report) &&
        add_changes(targets, &items);
    targets->uses_recording =
        !settings->target.is_set && !items.count && context->recorded.focus_track >= 0;
    free(items.items);
    return is_valid ? targets : NULL;
}

static double change_weight(const TargetChange *change, double time) {
    return blend_weight(time - change->time, change->blend_seconds);
}

static void visit_shot_targets(const LockTargets *targets, double time, TargetVisitor *visit,
                               void *user) {
    size_t last_complete = targets->change_count - 1;
    while (change_weight(&targets->changes[last_complete], time) < 1)
        last_complete--;
    for (size_t i = last_complete; i < targets->change_count; i++) {
        const TargetChange *change = &targets->changes[i];
        if (change->time > time + SAMPLE_TIME_TOLERANCE)
            break;
        visit(user,
              (WeightedTarget){.point = change->point, .weight = change_weight(change, time)});
    }
}

// ---- The recording's targets

// When the game's target is the entity that is being filmed, the game's subject becomes the target.
static const TrackedPoint *recorded_target(LockTargets *targets, const double *focus_row) {
    CameraContext *context = targets->context;
    int body = context_focus_row_body(context, focus_row, FOCUS_TARGET);
    if (body == context->subject->body)
        body = context_focus_row_body(context, focus_row, FOCUS_SUBJECT);
    if (body < 0 || body == context->subject->body)
        return NULL;
    if (!targets->points_by_body)
        targets->points_by_body =
            POOL_NEW(&context->pool, context->scene->bodies.count, TrackedPoint *);
    if (!targets->points_by_body[body])
        targets->points_by_body[body] = context_track_body(context, body);
    return targets->points_by_body[body];
}

static void visit_recorded_targets(LockTargets *targets, double time, TargetVisitor *visit,
                                   void *user) {
    const CameraContext *context = targets->context;
    Take *take = context->scene->take;
    const double blend_seconds = context->settings.target_blend_seconds;
    const RowSpan rows =
        rt_take_rows(take, context->recorded.focus_track, time - blend_seconds, time);
    // A target that the recording starts with needs no blend.
    const size_t complete_count =
        rt_rows_count_until(rows, fmax(time - blend_seconds, rt_take_start(take)));
    const TrackedPoint *previous =
        complete_count ? recorded_target(targets, rows_at(rows, complete_count - 1)) : NULL;
    visit(user, (WeightedTarget){.point = previous, .weight = 1});
    for (size_t i = complete_count; i < rows.count && rows_at(rows, i)[ROW_TIME] < time; i++) {
        const double *row = rows_at(rows, i);
        const TrackedPoint *point = recorded_target(targets, row);
        if (point != previous)
            visit(user,
                  (WeightedTarget){.point = point,
                                   .weight = blend_weight(time - row[ROW_TIME], blend_seconds)});
        previous = point;
    }
}

void lock_targets_visit(LockTargets *targets, double world_time, TargetVisitor *visit, void *user) {
    if (targets->uses_recording)
        visit_recorded_targets(targets, world_time, visit, user);
    else
        visit_shot_targets(targets, world_time, visit, user);
}
