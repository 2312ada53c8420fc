// Recording the feel kit's rig, so that it can be run again from its inputs.
#include <string.h>

#include "record/recorder.h"

// The main camera's inputs are "look_x" and so on, and another's "NAME.look_x".
static uint32_t declare_input(RetakeRecorder *recorder, const char *camera, RigInputId input,
                              Bytes *props) {
    bool is_main = strcmp(camera, MAIN_CAMERA_NAME) == 0;
    Bytes text = {0};
    if (!is_main) {
        rt_bytes_put(&text, camera, strlen(camera));
        rt_bytes_put(&text, ".", 1);
    }
    rt_bytes_put_text(&text, rt_rig_input_default_name(input));
    const char *name = (const char *)text.items;
    uint32_t track = 0;
    if (text.has_failed)
        rt_recorder_out_of_memory(recorder);
    else if (rt_name_map_find(&recorder->names[KIND_INPUT], name) >= 0)
        rt_fail(&recorder->last_error,
                "the rig needs the input name \"%s\"; give the game's own another", name);
    else
        track = rt_recorder_input(recorder, name, rig_input_is_delta(input));
    if (track)
        recorder->definitions.items[track].input.of_rig = true;
    if (track && !is_main)
        rt_properties_put_text(props, rt_rig_input_key(input), name);
    rt_bytes_free(&text);
    return track;
}

RigRecordingState *rt_recorder_new_rig(RetakeRecorder *recorder, RetakeCamera camera,
                                       Bytes *props) {
    RigRecordingState *rig = calloc(1, sizeof *rig);
    bool valid =
        (rig || rt_recorder_out_of_memory(recorder)) &&
        rt_properties_encode(props, rt_rig_settings, camera.rig, false, &recorder->last_error);
    for (RigInputId input = 0; rig && valid && input < RIG_INPUT_COUNT; input++) {
        rig->inputs[input] = declare_input(recorder, camera.name, input, props);
        valid = rig->inputs[input] != 0;
    }
    if (!rig || !valid) {
        free(rig);
        return NULL;
    }
    rt_rig_store_settings(camera.rig, rig->settings);
    return rig;
}

static bool record_settings(RetakeRecorder *recorder, const char *camera, RigRecordingState *known,
                            const RetakeRig *rig) {
    double row[TUNING_ROW_WIDTH] = {0};
    rt_rig_store_settings(rig, row);
    size_t same = 0;
    while (same < TUNING_ROW_WIDTH && row[same] == known->settings[same])
        same++;
    if (same == TUNING_ROW_WIDTH)
        return true;
    Bytes checked = {0};
    bool recorded =
        rt_properties_encode(&checked, rt_rig_settings, rig, false, &recorder->last_error) &&
        rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_RIG_TUNING, camera),
                           TUNING_VALUES, ROW_FLAG_RECORDED(TUNING_VALUES), row + TUNING_VALUES,
                           TUNING_ROW_WIDTH - TUNING_VALUES);
    rt_bytes_free(&checked);
    if (recorded)
        memcpy(known->settings, row, sizeof row);
    return recorded;
}

// Whether the step changed stance or person with no transition, which is a cut too.
static bool jumped(const RigRecordingState *known, const RetakeRigState *state) {
    return known->pose != 0 && known->pose != state->pose && state->ease == RETAKE_EASE_INSTANT;
}

static bool record_step(RetakeRecorder *recorder, const char *camera, RigRecordingState *known,
                        const RetakeRig *rig, const RetakeRigState *state,
                        const RetakeRigInput *input) {
    if (!rig || !input || !state || state->pose == 0)
        return rt_fail(&recorder->last_error,
                       "the rig of \"%s\" needs the settings, the state and the input of a step",
                       camera);
    double row[RIG_ROW_WIDTH] = {0}, inputs[RIG_INPUT_COUNT];
    rt_rig_store_tick(input, state, row, inputs);
    bool cut = input->cut || jumped(known, state);
    bool recorded =
        rt_recorder_check(recorder, inputs, RIG_INPUT_COUNT, "rig's input", camera) &&
        rt_recorder_check(recorder, row, RIG_ROW_WIDTH, "rig's input or state", camera) &&
        record_settings(recorder, camera, known, rig) &&
        rt_recorder_view(recorder, camera, retake_rig_view(rig, state),
                         RETAKE_KIT_AXES | (cut ? RETAKE_CUT : 0));
    for (RigInputId i = 0; recorded && i < RIG_INPUT_COUNT; i++)
        recorded = rt_recorder_input_value(recorder, known->inputs[i], inputs[i]);
    if (!recorded)
        return false;
    // A tick keeps only its last step, as when the player looks around in a pause.
    bool restarts = input->cut || known->missed_step || known->tick == recorder->ticks_ended + 1;
    known->tick = recorder->ticks_ended + 1;
    known->pose = state->pose;
    return rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_RIG, camera), RIG_SECONDS,
                              ROW_FLAG_RECORDED(RIG_SECONDS) | (restarts ? ROW_FLAG_TELEPORT : 0),
                              row + RIG_SECONDS, RIG_ROW_WIDTH - RIG_SECONDS);
}

RetakeStatus retake_record_rig(RetakeRecorder *recorder, const char *camera, const RetakeRig *rig,
                               const RetakeRigState *state, const RetakeRigInput *input) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    camera = name_or_main(camera);
    int focus = rt_name_map_find(&recorder->names[KIND_FOCUS], camera);
    RigRecordingState *known = focus < 0 ? NULL : recorder->definitions.items[focus].camera.rig;
    if (!known) {
        rt_fail(&recorder->last_error,
                "the camera \"%s\" has no rig; give it one with retake_declare_camera", camera);
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    }
    known->missed_step = !record_step(recorder, camera, known, rig, state, input);
    return rt_recorder_outcome(recorder, !known->missed_step);
}
