#include "camera/winding.h"

enum { STEPS = 32, MOST_HALVINGS = 16 };

static const double CLOSE = 0.98; // between quaternions: 23 degrees

static Quat beside(Quat turn, Quat other) {
    return quat_dot(turn, other) < 0 ? (Quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
}

static double unwound(double yaw, double near) {
    return near + remainder(yaw - near, 2 * PI);
}

// A camera that passes close by what it aims at swings round between any even steps.
static void wind_to(Winding *winding, const WindingPlan *plan, double time, int halvings) {
    Quat turn = plan->turn(plan->user, time);
    Wound last = winding->count ? winding->items[winding->count - 1] : (Wound){time, turn};
    if (fabs(quat_dot(turn, last.turn)) < CLOSE && halvings < MOST_HALVINGS) {
        wind_to(winding, plan, (last.time + time) / 2, halvings + 1);
        wind_to(winding, plan, time, halvings + 1);
    } else {
        PUSH(*winding, (Wound){time, beside(turn, last.turn), unwound(yaw_of(turn), last.yaw)});
    }
}

static Wound wound_at(const Winding *winding, double time) {
    size_t low = 0, high = winding->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(winding->items[middle].time <= time ? &low : &high) = middle;
    }
    return winding->count ? winding->items[low] : (Wound){time, QUAT_IDENTITY};
}

Winding winding_follow(Pool *pool, WindingPlan plan) {
    Winding winding = {0};
    for (int i = 0; i <= STEPS; i++)
        wind_to(&winding, &plan, plan.start + (plan.end - plan.start) * i / STEPS, 0);
    pool_adopt(pool, winding.items);
    Wound settled = wound_at(&winding, plan.settled);
    Quat sign = {0, 0, 0, settled.turn.w < 0 ? -1 : 1};
    EACH (wound, winding) {
        wound->yaw -= settled.yaw - unwound(settled.yaw, 0);
        wound->turn = quat_mul(wound->turn, sign);
    }
    return winding;
}

double winding_unwind(const Winding *winding, double time, double yaw) {
    return unwound(yaw, wound_at(winding, time).yaw);
}

Quat winding_share(const Winding *winding, double time, Quat turn, double share) {
    turn = beside(turn, wound_at(winding, time).turn);
    Vec3 axis = {turn.x, turn.y, turn.z};
    return rt_quat_from_turn(
        vec_scale(vec_unit(axis), 2 * share * atan2(vec_length(axis), turn.w)));
}
