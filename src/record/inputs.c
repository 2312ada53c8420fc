// Recording the player's inputs. A level holds until it changes, as a stick's does. A delta is a
// change within one tick, such as a mouse's motion.
#include "record/recorder.h"

static uint32_t define_input(RetakeRecorder *recorder, const char *name, bool is_delta) {
    if (!rt_check_text(name, "an input's name", &recorder->last_error))
        return 0;
    Bytes properties = {0};
    if (is_delta)
        rt_properties_put_text(&properties, "kind", "delta");
    const uint32_t track = rt_recorder_define(recorder, KIND_INPUT, name, &properties);
    rt_bytes_free(&properties);
    if (track)
        definition_state(recorder, track)->input.is_delta = is_delta;
    return track;
}

uint32_t rt_recorder_find_or_define_input(RetakeRecorder *recorder, const char *name,
                                          bool is_delta) {
    const uint32_t track = rt_recorder_find(recorder, KIND_INPUT, name);
    if (!track)
        return define_input(recorder, name, is_delta);
    if (definition_state(recorder, track)->input.is_delta != is_delta) {
        rt_fail(&recorder->last_error, "the input \"%s\" cannot be both a level and a delta", name);
        return 0;
    }
    return track;
}

// Only changes are stored.
bool rt_recorder_add_input_value(RetakeRecorder *recorder, uint32_t track, double value) {
    DefinitionState *definition = definition_state(recorder, track);
    InputRecordingState *input = &definition->input;
    if (!rt_recorder_check_values(recorder, &value, 1, "value", definition->name))
        return false;
    const bool is_unchanged =
        input->is_delta ? value == 0 : input->has_level && input->level == value;
    if (is_unchanged)
        return true;
    if (!rt_recorder_add_values(recorder, track, INPUT_VALUE, ROW_FLAG_RECORDED(INPUT_VALUE),
                                &value, 1))
        return false;
    input->has_level = true;
    input->level = value;
    return true;
}

static bool add_game_input(RetakeRecorder *recorder, const char *name, bool is_delta,
                           double value) {
    const uint32_t track = rt_recorder_find_or_define_input(recorder, name, is_delta);
    if (!track)
        return false;
    if (definition_state(recorder, track)->input.belongs_to_rig)
        return rt_fail(
            &recorder->last_error,
            "the input \"%s\" is recorded with the rig; give the game's own another name", name);
    return rt_recorder_add_input_value(recorder, track, value);
}

RetakeStatus retake_record_input(RetakeRecorder *recorder, const char *name, double level) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_game_input(recorder, name, false, level));
}

RetakeStatus retake_record_delta(RetakeRecorder *recorder, const char *name, double delta) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_game_input(recorder, name, true, delta));
}
