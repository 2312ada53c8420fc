#include "import/teleport.h"

bool step_is_long(StepLimit limit, PathStep step) {
    return step.distance > limit.distance + limit.speed * step.seconds;
}

static bool is_slower(PathStep step, double speed) {
    return step.seconds > 0 && step.distance < speed * step.seconds;
}

// What lies to one side of a step.
typedef enum { SIDE_SLOW, SIDE_ONE_FAST_STEP, SIDE_END, SIDE_FAST } Side;

static Side side_of(PathStep nearer, PathStep further, double slow_speed) {
    if (nearer.seconds == 0)
        return SIDE_END;
    if (is_slower(nearer, slow_speed))
        return SIDE_SLOW;
    return further.seconds == 0 || is_slower(further, slow_speed) ? SIDE_ONE_FAST_STEP : SIDE_FAST;
}

bool step_is_teleport(const TeleportRule *rule, const PathStep steps[TELEPORT_WINDOW_STEPS]) {
    const PathStep step = steps[TELEPORT_WINDOW_CENTRE];
    if (!step_is_long(rule->limit, step))
        return false;
    if (rule->ratio == 0)
        return true;
    const double slow_speed = step.distance / step.seconds / rule->ratio;
    const Side before = side_of(steps[1], steps[0], slow_speed);
    const Side after = side_of(steps[3], steps[4], slow_speed);
    if (before == SIDE_SLOW && after == SIDE_SLOW)
        return true;
    bool has_slow_step = false;
    for (int i = 0; i < TELEPORT_WINDOW_STEPS; i++)
        has_slow_step |= is_slower(steps[i], slow_speed);
    return has_slow_step && before != after && before != SIDE_FAST && after != SIDE_FAST &&
           step_is_long(rule->edge_limit, step);
}

// A row before the first has wrapped round, and so is beyond the last.
static PathStep step_between(RowSpan path, size_t from, size_t to) {
    if (from >= path.count || to >= path.count)
        return (PathStep){0};
    const double *start = rows_at(path, from), *end = rows_at(path, to);
    return (PathStep){.distance = vec_distance(vec_load(start + 1), vec_load(end + 1)),
                      .seconds = end[0] - start[0]};
}

bool path_teleports_to(const TeleportRule *rule, RowSpan path, size_t row) {
    if (!step_is_long(rule->limit, step_between(path, row - 1, row)))
        return false;
    PathStep steps[TELEPORT_WINDOW_STEPS];
    for (size_t i = 0; i < TELEPORT_WINDOW_STEPS; i++)
        steps[i] = step_between(path, row + i - TELEPORT_WINDOW_CENTRE - 1,
                                row + i - TELEPORT_WINDOW_CENTRE);
    return step_is_teleport(rule, steps);
}

bool path_has_outlier_at(const TeleportRule *rule, RowSpan path, size_t row) {
    return path_teleports_to(rule, path, row) && path_teleports_to(rule, path, row + 1) &&
           step_between(path, row - 1, row + 1).distance <
               step_between(path, row - 1, row).distance / 4;
}
