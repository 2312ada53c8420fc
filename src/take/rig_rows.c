#include "take/rig_rows.h"

#include <string.h>

#include "base/word_list.h"
#include "take/declarations.h"
#include "take/track_layout.h"

#define PREFIX "rig.inputs."

_Static_assert(sizeof(RetakeRigState) == (RIG_ROW_WIDTH - RIG_STATE) * sizeof(double),
               "the state is stored as it is held");

const char *rt_rig_input_key(RigInputId input) {
    static const char *const keys[RIG_INPUT_COUNT] = {
        PREFIX "look_x",       PREFIX "look_y",   PREFIX "turn_x", PREFIX "turn_y",
        PREFIX "stick_x",      PREFIX "stick_y",  PREFIX "peek",   PREFIX "stance",
        PREFIX "first_person", PREFIX "airborne", PREFIX "locked", PREFIX "breath"};
    return keys[input];
}

const char *rt_rig_input_default_name(RigInputId input) {
    return rt_rig_input_key(input) + strlen(PREFIX);
}

const char *rt_rig_input_name(const Bytes *camera, RigInputId input) {
    const char *name = rt_properties_get_text(camera, rt_rig_input_key(input));
    return name ? name : rt_rig_input_default_name(input);
}

void rt_rig_store_tick(const RetakeRigInput *input, const RetakeRigState *state, double *row,
                       double inputs[RIG_INPUT_COUNT]) {
    row[RIG_SECONDS] = input->seconds;
    vec_store(input->subject, row + RIG_SUBJECT);
    vec_store(input->locked ? input->target : (Vec3){0}, row + RIG_TARGET);
    memcpy(row + RIG_STATE, state, sizeof *state);
    inputs[RIG_LOOK_X] = input->mouse.x;
    inputs[RIG_LOOK_Y] = input->mouse.y;
    inputs[RIG_TURN_X] = input->turn.x;
    inputs[RIG_TURN_Y] = input->turn.y;
    inputs[RIG_STICK_X] = input->stick.x;
    inputs[RIG_STICK_Y] = input->stick.y;
    inputs[RIG_PEEK] = input->peek;
    inputs[RIG_STANCE] = input->stance;
    inputs[RIG_FIRST_PERSON] = input->first_person != 0;
    inputs[RIG_AIRBORNE] = input->airborne != 0;
    inputs[RIG_LOCKED] = input->locked != 0;
    inputs[RIG_BREATH] = input->holding_breath != 0;
}

RetakeRigInput rt_rig_load_input(const double *row, const double inputs[RIG_INPUT_COUNT]) {
    return (RetakeRigInput){
        .seconds = row[RIG_SECONDS],
        .subject = vec_load(row + RIG_SUBJECT),
        .target = vec_load(row + RIG_TARGET),
        .mouse = {inputs[RIG_LOOK_X], inputs[RIG_LOOK_Y]},
        .stick = {inputs[RIG_STICK_X], inputs[RIG_STICK_Y]},
        .turn = {inputs[RIG_TURN_X], inputs[RIG_TURN_Y]},
        .peek = inputs[RIG_PEEK],
        .stance = (RetakeStanceName)clamp(inputs[RIG_STANCE], 0, RETAKE_STANCE_COUNT),
        .first_person = inputs[RIG_FIRST_PERSON] != 0,
        .airborne = inputs[RIG_AIRBORNE] != 0,
        .locked = inputs[RIG_LOCKED] != 0,
        .holding_breath = inputs[RIG_BREATH] != 0,
        .cut = (row_flags(row) & ROW_FLAG_TELEPORT) != 0,
    };
}

RetakeRigState rt_rig_load_state(const double *row) {
    RetakeRigState state;
    memcpy(&state, row + RIG_STATE, sizeof state);
    return state;
}

void rt_rig_store_settings(const RetakeRig *rig, double *row) {
    double *cell = row + TUNING_VALUES;
    for (const Member *member = rt_rig_settings; member->key; cell += member_width(member++)) {
        const void *value = (const char *)rig + member->offset;
        if (member->type == MEMBER_CHOICE)
            *cell = *(const int *)value;
        else
            memcpy(cell, value, member_width(member) * sizeof *cell);
    }
}

void rt_rig_load_settings(const double *row, RetakeRig *rig) {
    const double *cell = row + TUNING_VALUES;
    for (const Member *member = rt_rig_settings; member->key; cell += member_width(member++)) {
        void *value = (char *)rig + member->offset;
        if (member->type == MEMBER_CHOICE)
            *(int *)value = (int)clamp(*cell, 0, rt_word_list_count(member->choices) - 1);
        else if (rt_member_allows(member, cell))
            memcpy(value, cell, member_width(member) * sizeof *cell);
    }
}
