// Recording changes to an entity's model, colour, opacity, glow, light and sprite frame.
#include <string.h>

#include "record/recorder.h"

// The track's latest row, in which a time of 1 says that anything has been recorded since it began.
static double *latest_row(const RetakeRecorder *recorder, uint32_t track) {
    return definition_state(recorder, track)->latest_row;
}

static void reset_latest_row(const RetakeRecorder *recorder, uint32_t track) {
    memcpy(latest_row(recorder, track), rt_track_layout(KIND_APPEARANCE)->initial_row,
           APPEARANCE_ROW_WIDTH * sizeof(double));
}

static uint32_t find_or_define_track(RetakeRecorder *recorder, RetakeId id) {
    const DefinitionState *definition = rt_recorder_find_entity(recorder, id);
    if (!definition || definition->entity.appearance_track)
        return definition ? definition->entity.appearance_track : 0;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_APPEARANCE, definition->name);
    if (track) { // the new definition may have moved the others
        definition_state(recorder, id)->entity.appearance_track = track;
        reset_latest_row(recorder, track);
    }
    return track;
}

static bool set_column(RetakeRecorder *recorder, RetakeId id, size_t column, double value) {
    const uint32_t track = find_or_define_track(recorder, id);
    if (!track)
        return false;
    double *latest = latest_row(recorder, track);
    if (latest[column] == value)
        return true;
    if (!rt_recorder_add_values(recorder, track, column, ROW_FLAG_RECORDED(column), &value, 1))
        return false;
    latest[ROW_TIME] = 1;
    latest[column] = value;
    return true;
}

bool rt_recorder_end_appearance(RetakeRecorder *recorder, RetakeId id) {
    const uint32_t track = definition_state(recorder, id)->entity.appearance_track;
    if (!track || latest_row(recorder, track)[ROW_TIME] == 0)
        return true;
    reset_latest_row(recorder, track);
    return rt_recorder_add_values(recorder, track, APPEARANCE_MODEL, ROW_FLAG_GONE, NULL, 0);
}

// `key` is the number's in the log.
static RetakeStatus record_number(RetakeRecorder *recorder, RetakeId id, const char *key,
                                  double number) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const Setting *value = rt_settings_find(rt_track_layout(KIND_APPEARANCE)->values, key);
    const bool is_added = rt_setting_allows(value, &number)
                              ? set_column(recorder, id, rt_track_value_column(value), number)
                              : rt_fail(&recorder->last_error, "%s is %g, not from %g to %g", key,
                                        number, value->min, value->max);
    return rt_recorder_end_call(recorder, is_added);
}

RetakeStatus retake_record_opacity(RetakeRecorder *recorder, RetakeId entity, double opacity) {
    return record_number(recorder, entity, "opacity", opacity);
}

RetakeStatus retake_record_glow(RetakeRecorder *recorder, RetakeId entity, double glow) {
    return record_number(recorder, entity, "glow", glow);
}

RetakeStatus retake_record_light(RetakeRecorder *recorder, RetakeId entity, double intensity) {
    return record_number(recorder, entity, "light", intensity);
}

RetakeStatus retake_record_frame(RetakeRecorder *recorder, RetakeId entity, uint32_t frame) {
    return record_number(recorder, entity, "frame", frame);
}

static bool set_color(RetakeRecorder *recorder, RetakeId id, const char *color) {
    if (!color)
        return rt_fail(&recorder->last_error, "color is missing");
    return rt_check_color(color, "color", &recorder->last_error) &&
           set_column(recorder, id, APPEARANCE_COLOR, (double)strtol(color + 1, NULL, 16));
}

RetakeStatus retake_record_color(RetakeRecorder *recorder, RetakeId entity, const char *color) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, set_color(recorder, entity, color));
}

static bool set_model(RetakeRecorder *recorder, RetakeId id, const char *model) {
    if (!model || !*model)
        return set_column(recorder, id, APPEARANCE_MODEL, AS_DECLARED);
    const uint32_t asset = rt_recorder_find_or_define(recorder, KIND_ASSET, model);
    return asset && set_column(recorder, id, APPEARANCE_MODEL, asset);
}

RetakeStatus retake_record_model(RetakeRecorder *recorder, RetakeId entity, const char *model) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, set_model(recorder, entity, model));
}
