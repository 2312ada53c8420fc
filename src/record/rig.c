// Recording the player's camera rig (retake/rig.h), so that it can be run again from its inputs.
//
// A step is one call of retake_rig_step. RetakeRigState.pose codes the stance and whether the view
// is in first person, and is 0 before the first step.
#include <string.h>

#include "record/recorder.h"

static uint32_t define_named_input(RetakeRecorder *recorder, const char *name, RigInputId input) {
    if (rt_recorder_find(recorder, KIND_INPUT, name)) {
        rt_fail(&recorder->last_error,
                "the rig needs the input name \"%s\"; give the game's own another", name);
        return 0;
    }
    const uint32_t track =
        rt_recorder_find_or_define_input(recorder, name, rig_input_is_delta(input));
    if (track)
        definition_state(recorder, track)->input.belongs_to_rig = true;
    return track;
}

// The main camera's inputs have the default names, such as "look_x". Another camera's are like
// "CAMERA.look_x", and its properties list them.
static uint32_t define_rig_input(RetakeRecorder *recorder, const char *camera, RigInputId input,
                                 Bytes *camera_properties) {
    if (strcmp(camera, MAIN_CAMERA_NAME) == 0)
        return define_named_input(recorder, rt_rig_input_default_name(input), input);
    Bytes name = {0};
    rt_bytes_put(&name, camera, strlen(camera));
    rt_bytes_put(&name, ".", 1);
    rt_bytes_put_text(&name, rt_rig_input_default_name(input));
    uint32_t track = 0;
    if (name.has_failed)
        rt_recorder_fail_out_of_memory(recorder);
    else
        track = define_named_input(recorder, (const char *)name.items, input);
    if (track)
        rt_properties_put_text(camera_properties, rt_rig_input_key(input),
                               (const char *)name.items);
    rt_bytes_free(&name);
    return track;
}

RigRecordingState *rt_recorder_create_rig(RetakeRecorder *recorder, const RetakeCamera *camera,
                                          Bytes *properties) {
    if (!rt_properties_encode(properties, rt_rig_settings, camera->rig, false,
                              &recorder->last_error))
        return NULL;
    RigRecordingState *recording = calloc(1, sizeof *recording);
    if (!recording) {
        rt_recorder_fail_out_of_memory(recorder);
        return NULL;
    }
    for (RigInputId input = 0; input < RIG_INPUT_COUNT; input++) {
        recording->input_tracks[input] =
            define_rig_input(recorder, camera->name, input, properties);
        if (!recording->input_tracks[input]) {
            free(recording);
            return NULL;
        }
    }
    rt_rig_store_settings(camera->rig, recording->tuning_row);
    return recording;
}

static bool tuning_rows_are_equal(const double *a, const double *b) {
    for (size_t column = 0; column < TUNING_ROW_WIDTH; column++) {
        if (a[column] != b[column])
            return false;
    }
    return true;
}

// Encoding the settings checks their ranges.
static bool check_rig_settings(const RetakeRig *rig, Report *report) {
    Bytes properties = {0};
    const bool is_valid = rt_properties_encode(&properties, rt_rig_settings, rig, false, report);
    rt_bytes_free(&properties);
    return is_valid;
}

static bool add_settings_if_changed(RetakeRecorder *recorder, const char *camera,
                                    RigRecordingState *recording, const RetakeRig *rig) {
    double row[TUNING_ROW_WIDTH] = {0};
    rt_rig_store_settings(rig, row);
    if (tuning_rows_are_equal(row, recording->tuning_row))
        return true;
    if (!check_rig_settings(rig, &recorder->last_error))
        return false;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_RIG_TUNING, camera);
    if (!rt_recorder_add_values(recorder, track, TUNING_VALUES, ROW_FLAG_RECORDED(TUNING_VALUES),
                                row + TUNING_VALUES, TUNING_ROW_WIDTH - TUNING_VALUES))
        return false;
    memcpy(recording->tuning_row, row, sizeof row);
    return true;
}

// Whether the step changed stance, or between first and third person, with no transition.
static bool changed_pose_instantly(const RigRecordingState *recording,
                                   const RetakeRigState *state) {
    return recording->last_pose != 0 && recording->last_pose != state->pose &&
           state->ease == RETAKE_EASE_INSTANT;
}

static bool add_step(RetakeRecorder *recorder, const char *camera, RigRecordingState *recording,
                     const RetakeRig *rig, const RetakeRigState *state,
                     const RetakeRigInput *input) {
    if (!rig || !input || !state || state->pose == 0)
        return rt_fail(&recorder->last_error,
                       "the rig of \"%s\" needs the settings, the state and the input of a step",
                       camera);
    double row[RIG_ROW_WIDTH] = {0};
    double input_values[RIG_INPUT_COUNT];
    rt_rig_store_tick(input, state, row, input_values);
    if (!rt_recorder_check_values(recorder, input_values, RIG_INPUT_COUNT, "rig's input", camera) ||
        !rt_recorder_check_values(recorder, row, RIG_ROW_WIDTH, "rig's input or state", camera) ||
        !add_settings_if_changed(recorder, camera, recording, rig))
        return false;

    uint32_t view_flags = RETAKE_KIT_AXES; // the view is in Retake's axes already
    if (input->cut || changed_pose_instantly(recording, state))
        view_flags |= RETAKE_CUT;
    if (!rt_recorder_add_view(recorder, camera, retake_rig_view(rig, state), view_flags))
        return false;
    for (RigInputId id = 0; id < RIG_INPUT_COUNT; id++) {
        if (!rt_recorder_add_input_value(recorder, recording->input_tracks[id], input_values[id]))
            return false;
    }

    // A teleport tells a replay of the rig to start again from this row's state. That is needed
    // whenever a step is missing. A tick keeps only its last step, and has several when the player
    // looks around in a pause.
    const uint64_t tick_number = recorder->ended_tick_count + 1;
    unsigned row_flags = ROW_FLAG_RECORDED(RIG_SECONDS);
    if (input->cut || recording->has_missed_step || recording->last_tick_number == tick_number)
        row_flags |= ROW_FLAG_TELEPORT;
    recording->last_tick_number = tick_number;
    recording->last_pose = state->pose;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_RIG, camera);
    return rt_recorder_add_values(recorder, track, RIG_SECONDS, row_flags, row + RIG_SECONDS,
                                  RIG_ROW_WIDTH - RIG_SECONDS);
}

RetakeStatus retake_record_rig(RetakeRecorder *recorder, const char *camera, const RetakeRig *rig,
                               const RetakeRigState *state, const RetakeRigInput *input) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const char *name = camera_name_or_main(camera);
    const uint32_t focus_track = rt_recorder_find(recorder, KIND_FOCUS, name);
    RigRecordingState *recording =
        focus_track ? definition_state(recorder, focus_track)->camera.rig : NULL;
    if (!recording) {
        rt_fail(&recorder->last_error,
                "the camera \"%s\" has no rig; give it one with retake_declare_camera", name);
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    }
    const bool is_added = add_step(recorder, name, recording, rig, state, input);
    recording->has_missed_step = !is_added;
    return rt_recorder_end_call(recorder, is_added);
}
