// Recording values: named numbers and texts for overlays, such as a score.
#include "record/recorder.h"

// Only changes are stored. `column` is VALUE_NUMBER or VALUE_TEXT.
static bool add_value(RetakeRecorder *recorder, const char *name, size_t column, double value) {
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_VALUE, name);
    if (!track || !rt_recorder_check_values(recorder, &value, 1, "value", name))
        return false;
    double *latest = definition_state(recorder, track)->latest_row;
    const unsigned flag = ROW_FLAG_RECORDED(column);
    if (row_flags(latest) == flag && latest[column] == value)
        return true;
    if (!rt_recorder_add_values(recorder, track, column, flag, &value, 1))
        return false;
    latest[ROW_FLAGS] = flag;
    latest[column] = value;
    return true;
}

RetakeStatus retake_record_value(RetakeRecorder *recorder, const char *name, double number) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_value(recorder, name, VALUE_NUMBER, number));
}

static bool add_text(RetakeRecorder *recorder, const char *name, const char *text) {
    if (!rt_check_text(text, "a value's text", &recorder->last_error))
        return false;
    const uint32_t word = rt_recorder_find_or_define(recorder, KIND_INTERNED_NAME, text);
    return word && add_value(recorder, name, VALUE_TEXT, word);
}

RetakeStatus retake_record_text(RetakeRecorder *recorder, const char *name, const char *text) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_text(recorder, name, text));
}
