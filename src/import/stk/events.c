// A kart's inputs, events, their sounds, and trauma. Trauma, from 0 to 1, drives camera shake. The
// game records neither events nor trauma, so they are inferred from changes in the kart's state.
#include "import/stk/sounds.h"

// Braking never takes off this many metres a second between two states, so a greater loss is a
// crash.
static const double MIN_CRASH_SPEED_LOSS = 7;
// Trauma is in proportion to the speed that a crash takes off, or to the speed of a fall. It would
// reach 1 at these metres a second.
static const double FULL_TRAUMA_SPEED_LOSS = 20, FULL_TRAUMA_FALL_SPEED = 16;

static void add_event(TakeBuilder *take, int entity, double time, const char *name, double trauma) {
    take_builder_add_event(take, time, name, entity);
    take_builder_add_trauma(take, MAIN_CAMERA_NAME, time, trauma);
}

static bool has_skid_boost(const KartState *state) {
    return state->skid_phase == SKID_BOOST_LEFT || state->skid_phase == SKID_BOOST_RIGHT;
}

static double landing_trauma(const KartState *before, const KartState *after) {
    double seconds = after->time - before->time;
    double fall_speed = seconds > 0 ? (before->position.y - after->position.y) / seconds : 0;
    return clamp(fall_speed / FULL_TRAUMA_FALL_SPEED, 0.2, 0.9);
}

static void add_crash(const StkSounds *sounds, int entity, double time, double speed_before,
                      double speed_loss) {
    static const char *const files[] = {"crash.ogg", "crash2.ogg", "crash3.ogg"};
    static const double FULL_VOLUME_SPEED = 15;
    add_event(sounds->take, entity, time, "crash", fmin(speed_loss / FULL_TRAUMA_SPEED_LOSS, 1));
    const StkSound sound = {.file_name = files[(size_t)speed_loss % COUNT_OF(files)],
                            .volume = clamp(sqrt(speed_before / FULL_VOLUME_SPEED), 0.2, 1),
                            .rolloff = 0.25};
    stk_add_one_shot(sounds, time, sound, entity);
}

static void add_events_between(const StkSounds *sounds, int entity, const KartState *before,
                               const KartState *after) {
    TakeBuilder *take = sounds->take;
    double time = after->time;
    if (kart_was_rescued(before, after)) {
        add_event(take, entity, time, "rescue", 0);
        return;
    }
    if (after->has_zipper_boost && !before->has_zipper_boost) {
        add_event(take, entity, time, "boost", 0.65);
        stk_add_one_shot(sounds, time, (StkSound){"wee.ogg", 0.8, 0.15}, entity);
    }
    if (after->burns_nitro && !before->burns_nitro)
        add_event(take, entity, time, "nitro", 0.2);
    if (has_skid_boost(after) && !has_skid_boost(before))
        add_event(take, entity, time, "skid_boost", 0.3);
    if (after->is_jumping && !before->is_jumping)
        add_event(take, entity, time, "jump", 0);
    double speed_loss = fabs(before->speed) - fabs(after->speed);
    // The boost from a zipper, the game's boost pad, ends as abruptly as a crash does.
    bool has_crashed = speed_loss > MIN_CRASH_SPEED_LOSS && !before->has_zipper_boost;
    if (before->is_jumping && !after->is_jumping)
        add_event(take, entity, time, "landing", landing_trauma(before, after));
    else if (has_crashed)
        add_crash(sounds, entity, time, fabs(before->speed), speed_loss);
}

void stk_add_inputs_and_events(TakeBuilder *take, const StkKart *kart, int kart_entity,
                               const KartOptions *options) {
    const StkSounds sounds = {take, options->folders, options->report};
    for (size_t i = 0; i < kart->states.count; i++) {
        const KartState *state = &kart->states.items[i];
        take_builder_set_input(take, "steer", state->time, state->steering);
        take_builder_set_input(take, "skid", state->time, kart_is_charging_skid(state));
        take_builder_set_input(take, "nitro", state->time, state->burns_nitro);
        take_builder_set_input(take, "zipper", state->time, state->has_zipper_boost);
        if (i > 0)
            add_events_between(&sounds, kart_entity, &kart->states.items[i - 1], state);
    }
}
