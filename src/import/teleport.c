// Judges a step of a path against the steps on both sides of it.
#include "import/teleport.h"

#include "import/path_row.h"

bool step_is_long(StepLimit limit, PathStep step) {
    return step.distance > limit.distance + limit.speed * step.seconds;
}

static bool is_slower(PathStep step, double speed) {
    return step.seconds > 0 && step.distance < speed * step.seconds;
}

// What lies to one side of a step.
typedef enum {
    SIDE_SLOW,
    SIDE_ONE_FAST_STEP, // and then a slow one, or the path's end
    SIDE_END,           // of the path
    SIDE_FAST           // two fast steps
} StepSide;

static StepSide classify_side(PathStep nearer, PathStep further, double slow_speed) {
    if (nearer.seconds == 0)
        return SIDE_END;
    if (is_slower(nearer, slow_speed))
        return SIDE_SLOW;
    return further.seconds == 0 || is_slower(further, slow_speed) ? SIDE_ONE_FAST_STEP : SIDE_FAST;
}

bool step_is_teleport(const TeleportRule *rule, const PathStep steps[TELEPORT_WINDOW_STEPS]) {
    const PathStep *step = &steps[TELEPORT_WINDOW_CENTRE];
    if (!step_is_long(rule->limit, *step))
        return false;
    if (rule->ratio == 0)
        return true;
    const double slow_speed = step->distance / step->seconds / rule->ratio;
    const StepSide before = classify_side(step[-1], step[-2], slow_speed);
    const StepSide after = classify_side(step[1], step[2], slow_speed);
    if (before == SIDE_SLOW && after == SIDE_SLOW)
        return true;
    // The evidence is weaker at an end of the path, or beside one other fast step.
    bool has_slow_step = false;
    for (int i = 0; i < TELEPORT_WINDOW_STEPS; i++)
        has_slow_step |= is_slower(steps[i], slow_speed);
    return has_slow_step && before != after && before != SIDE_FAST && after != SIDE_FAST &&
           step_is_long(rule->edge_limit, *step);
}

// An index before the first row has wrapped round, and so is beyond the last.
static PathStep step_between(RowSpan path, size_t from, size_t to) {
    if (from >= path.count || to >= path.count)
        return (PathStep){0};
    const double *start = rows_at(path, from);
    const double *end = rows_at(path, to);
    return (PathStep){.distance = vec_distance(path_row_position(start), path_row_position(end)),
                      .seconds = end[PATH_TIME] - start[PATH_TIME]};
}

bool path_teleports_to(const TeleportRule *rule, RowSpan path, size_t row) {
    if (!step_is_long(rule->limit, step_between(path, row - 1, row)))
        return false;
    PathStep steps[TELEPORT_WINDOW_STEPS];
    for (size_t i = 0; i < TELEPORT_WINDOW_STEPS; i++) {
        const size_t to = row + i - TELEPORT_WINDOW_CENTRE;
        steps[i] = step_between(path, to - 1, to);
    }
    return step_is_teleport(rule, steps);
}

bool path_has_outlier_at(const TeleportRule *rule, RowSpan path, size_t row) {
    // The rows on both sides of an outlier are nearer to each other than this part of its step.
    static const double MAX_RETURN_FRACTION = 0.25;
    return path_teleports_to(rule, path, row) && path_teleports_to(rule, path, row + 1) &&
           step_between(path, row - 1, row + 1).distance <
               step_between(path, row - 1, row).distance * MAX_RETURN_FRACTION;
}
