// Converts a rig's input, state and settings to rows of a take, and back.
#include "take/rig_rows.h"

#include <string.h>

#include "take/declarations.h"

_Static_assert(sizeof(RetakeRigState) == (RIG_ROW_WIDTH - RIG_STATE) * sizeof(double),
               "a row stores the state as it lies in memory");

const char *rt_rig_input_key(RigInputId input) {
    return rt_rig_input_settings[input].key;
}

const char *rt_rig_input_default_name(RigInputId input) {
    return rt_rig_input_key(input) + strlen(RIG_INPUT_KEY_PREFIX);
}

const char *rt_rig_input_name(const Bytes *camera_properties, RigInputId input) {
    const char *name = rt_properties_get_text(camera_properties, rt_rig_input_key(input));
    return name ? name : rt_rig_input_default_name(input);
}

void rt_rig_store_tick(const RetakeRigInput *input, const RetakeRigState *state, double *row,
                       double input_values[RIG_INPUT_COUNT]) {
    row[RIG_SECONDS] = input->seconds;
    vec_store(input->subject, row + RIG_SUBJECT);
    vec_store(input->locked ? input->target : (Vec3){0}, row + RIG_TARGET);
    memcpy(row + RIG_STATE, state, sizeof *state);
    input_values[RIG_LOOK_X] = input->mouse.x;
    input_values[RIG_LOOK_Y] = input->mouse.y;
    input_values[RIG_TURN_X] = input->turn.x;
    input_values[RIG_TURN_Y] = input->turn.y;
    input_values[RIG_STICK_X] = input->stick.x;
    input_values[RIG_STICK_Y] = input->stick.y;
    input_values[RIG_PEEK] = input->peek;
    input_values[RIG_STANCE] = input->stance;
    input_values[RIG_FIRST_PERSON] = input->first_person != 0;
    input_values[RIG_AIRBORNE] = input->airborne != 0;
    input_values[RIG_LOCKED] = input->locked != 0;
    input_values[RIG_BREATH] = input->holding_breath != 0;
}

RetakeRigInput rt_rig_load_input(const double *row, const double input_values[RIG_INPUT_COUNT]) {
    return (RetakeRigInput){
        .seconds = row[RIG_SECONDS],
        .subject = vec_load(row + RIG_SUBJECT),
        .target = vec_load(row + RIG_TARGET),
        .mouse = {input_values[RIG_LOOK_X], input_values[RIG_LOOK_Y]},
        .stick = {input_values[RIG_STICK_X], input_values[RIG_STICK_Y]},
        .turn = {input_values[RIG_TURN_X], input_values[RIG_TURN_Y]},
        .peek = input_values[RIG_PEEK],
        // RETAKE_STANCE_COUNT is let through, since the rig takes an unknown stance as standing.
        .stance = (RetakeStanceName)clamp(input_values[RIG_STANCE], 0, RETAKE_STANCE_COUNT),
        .first_person = input_values[RIG_FIRST_PERSON] != 0,
        .airborne = input_values[RIG_AIRBORNE] != 0,
        .locked = input_values[RIG_LOCKED] != 0,
        .holding_breath = input_values[RIG_BREATH] != 0,
        .cut = (row_flags(row) & ROW_FLAG_TELEPORT) != 0,
    };
}

RetakeRigState rt_rig_load_state(const double *row) {
    RetakeRigState state;
    memcpy(&state, row + RIG_STATE, sizeof state);
    return state;
}

void rt_rig_store_settings(const RetakeRig *rig, double *row) {
    double *cells = row + TUNING_VALUES;
    for (const Setting *setting = rt_rig_settings; setting->key; setting++) {
        const void *member = (const char *)rig + setting->offset;
        const size_t width = rt_setting_width(setting);
        if (setting->type == SETTING_CHOICE)
            *cells = *(const int *)member;
        else
            memcpy(cells, member, width * sizeof *cells);
        cells += width;
    }
}

void rt_rig_load_settings(const double *row, RetakeRig *rig) {
    const double *cells = row + TUNING_VALUES;
    for (const Setting *setting = rt_rig_settings; setting->key; setting++) {
        void *member = (char *)rig + setting->offset;
        const size_t width = rt_setting_width(setting);
        if (setting->type == SETTING_CHOICE)
            *(int *)member = (int)clamp(*cells, 0, rt_choices_count(setting->choices) - 1);
        else if (rt_setting_allows(setting, cells))
            memcpy(member, cells, width * sizeof *cells);
        cells += width;
    }
}
