#include "camera/unwrapped_rotation.h"

enum { STEPS = 32, MOST_HALVINGS = 16 };

static const double CLOSE = 0.98; // between quaternions: 23 degrees

static Quat beside(Quat turn, Quat other) {
    return quat_dot(turn, other) < 0 ? (Quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
}

static double unwound(double yaw, double near) {
    return near + remainder(yaw - near, 2 * PI);
}

// A camera that passes close by what it aims at swings round between any even steps.
static void wind_to(UnwrappedRotation *winding, const UnwrapParams *plan, double time,
                    int halvings) {
    Quat turn = plan->turn(plan->user, time);
    UnwrappedSample last =
        winding->count ? winding->items[winding->count - 1] : (UnwrappedSample){time, turn};
    if (fabs(quat_dot(turn, last.turn)) < CLOSE && halvings < MOST_HALVINGS) {
        wind_to(winding, plan, (last.time + time) / 2, halvings + 1);
        wind_to(winding, plan, time, halvings + 1);
    } else {
        PUSH(*winding, (UnwrappedSample){time, beside(turn, last.turn),
                                         unwound(rotation_yaw(turn), last.yaw)});
    }
}

static UnwrappedSample wound_at(const UnwrappedRotation *winding, double time) {
    size_t low = 0, high = winding->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(winding->items[middle].time <= time ? &low : &high) = middle;
    }
    return winding->count ? winding->items[low] : (UnwrappedSample){time, QUAT_IDENTITY};
}

UnwrappedRotation winding_follow(Pool *pool, UnwrapParams plan) {
    UnwrappedRotation winding = {0};
    for (int i = 0; i <= STEPS; i++)
        wind_to(&winding, &plan, plan.start + (plan.end - plan.start) * i / STEPS, 0);
    pool_adopt(pool, winding.items);
    UnwrappedSample settled = wound_at(&winding, plan.settled);
    Quat sign = {0, 0, 0, settled.turn.w < 0 ? -1 : 1};
    EACH (wound, winding) {
        wound->yaw -= settled.yaw - unwound(settled.yaw, 0);
        wound->turn = quat_mul(wound->turn, sign);
    }
    return winding;
}

double winding_unwind(const UnwrappedRotation *winding, double time, double yaw) {
    return unwound(yaw, wound_at(winding, time).yaw);
}

Quat winding_share(const UnwrappedRotation *winding, double time, Quat turn, double share) {
    turn = beside(turn, wound_at(winding, time).turn);
    Vec3 axis = {turn.x, turn.y, turn.z};
    return rt_quat_from_rotation_vector(
        vec_scale(vec_normalize(axis), 2 * share * atan2(vec_length(axis), turn.w)));
}
