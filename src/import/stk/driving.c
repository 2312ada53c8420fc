// What the driver did and felt. The game records neither events nor trauma, so they are read off
// the kart's state.
#include "import/stk/stk.h"

static void add_event(TakeBuilder *draft, int entity, double time, const char *name,
                      double trauma) {
    take_builder_add_event(draft, time, name, entity);
    take_builder_add_trauma(draft, MAIN_CAMERA_NAME, time, trauma);
}

static bool has_skid_boost(const KartState *state) {
    return state->skid == 3 || state->skid == 4;
}

static void add_events(TakeBuilder *draft, int entity, const KartState *before,
                       const KartState *now) {
    double time = now->time, elapsed = time - before->time;
    if (stk_was_rescued(before, now)) {
        add_event(draft, entity, time, "rescue", 0);
        return;
    }
    if (now->zipper && !before->zipper)
        add_event(draft, entity, time, "boost", 0.65);
    if (now->nitro && !before->nitro)
        add_event(draft, entity, time, "nitro", 0.2);
    if (has_skid_boost(now) && !has_skid_boost(before))
        add_event(draft, entity, time, "skid_boost", 0.3);
    if (now->jumping && !before->jumping)
        add_event(draft, entity, time, "jump", 0);
    double fall_speed = elapsed > 0 ? (before->position.y - now->position.y) / elapsed : 0;
    double speed_lost = fabs(before->speed) - fabs(now->speed);
    if (before->jumping && !now->jumping)
        add_event(draft, entity, time, "landing", clamp(fall_speed / 16, 0.2, 0.9));
    else if (speed_lost > 7 && !before->zipper) // more than braking takes off; a boost ends so too
        add_event(draft, entity, time, "crash", fmin(speed_lost / 20, 1));
}

void stk_add_driving(TakeBuilder *draft, const StkKart *kart, int entity) {
    EACH (state, kart->states) {
        take_builder_set_input(draft, "steer", state->time, state->steering);
        take_builder_set_input(draft, "skid", state->time, state->skid == 1 || state->skid == 2);
        take_builder_set_input(draft, "nitro", state->time, state->nitro);
        take_builder_set_input(draft, "zipper", state->time, state->zipper);
        if (state > kart->states.items)
            add_events(draft, entity, state - 1, state);
    }
}
