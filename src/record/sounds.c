// Recording sounds: one-shots, and loops that change as they play.
#include <string.h>

#include "record/recorder.h"

enum { SOUND_COLUMN_COUNT = SOUND_ROW_WIDTH - SOUND_ASSET };

static bool check_ranges(RetakeRecorder *recorder, const double *row, const char *file) {
    for (const Setting *value = rt_track_layout(KIND_ONE_SHOT)->values; value->key; value++) {
        const double *cell = row + rt_track_value_column(value);
        if (value->type == SETTING_NUMBER && !rt_setting_allows(value, cell))
            return rt_fail(&recorder->last_error, "the %s of \"%s\" is %g, not from %g to %g",
                           value->key, file, *cell, value->min, value->max);
    }
    return rt_recorder_check_values(recorder, row + SOUND_POSITION, 3, "position", file);
}

// Fills a row, in Retake's axes.
static bool describe_sound(RetakeRecorder *recorder, const RetakeSound *sound, double gain,
                           double pitch, double row[SOUND_ROW_WIDTH]) {
    memcpy(row, rt_track_layout(KIND_ONE_SHOT)->initial_row, SOUND_ROW_WIDTH * sizeof *row);
    if (!sound)
        return rt_fail(&recorder->last_error, "the sound is missing");
    if (!rt_check_text(sound->file, "a sound's file", &recorder->last_error) ||
        (sound->entity && !rt_recorder_find_entity(recorder, sound->entity)))
        return false;
    row[SOUND_ENTITY] = entity_value(sound->entity);
    if (sound->position && !sound->entity) {
        const CoordinateFrame world_frame = {.axes = recorder->axes};
        vec_store(rt_axes_convert_position(world_frame, *sound->position), row + SOUND_POSITION);
    }
    row[SOUND_GAIN] = gain;
    row[SOUND_PITCH] = pitch;
    row[SOUND_DISTANCE] = sound->distance * rt_axes_metres_per_unit(recorder->axes);
    row[SOUND_MAX_DISTANCE] = sound->max_distance * rt_axes_metres_per_unit(recorder->axes);
    if (!check_ranges(recorder, row, sound->file))
        return false;
    row[SOUND_ASSET] = rt_recorder_find_or_define(recorder, KIND_ASSET, sound->file);
    return row[SOUND_ASSET] != 0;
}

// ROW_FLAG_RECORDED of each value in which the rows differ.
static unsigned flag_changes(const double *row, const double *previous_row) {
    unsigned flags = 0;
    for (const Setting *value = rt_track_layout(KIND_ONE_SHOT)->values; value->key; value++) {
        const size_t first = rt_track_value_column(value);
        for (size_t column = first; column < first + rt_setting_width(value); column++) {
            if (row[column] != previous_row[column])
                flags |= ROW_FLAG_RECORDED(first);
        }
    }
    return flags;
}

static bool add_one_shot(RetakeRecorder *recorder, const RetakeSound *sound, double gain,
                         double pitch) {
    double row[SOUND_ROW_WIDTH];
    if (!describe_sound(recorder, sound, gain, pitch, row))
        return false;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_ONE_SHOT, "");
    const unsigned flags = flag_changes(row, rt_track_layout(KIND_ONE_SHOT)->initial_row);
    return rt_recorder_add_values(recorder, track, SOUND_ASSET, flags, row + SOUND_ASSET,
                                  SOUND_COLUMN_COUNT);
}

RetakeStatus retake_record_sound(RetakeRecorder *recorder, const RetakeSound *sound, double gain,
                                 double pitch) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_one_shot(recorder, sound, gain, pitch));
}

static bool set_loop(RetakeRecorder *recorder, const char *name, const RetakeSound *sound,
                     double gain, double pitch) {
    double row[SOUND_ROW_WIDTH];
    if (!describe_sound(recorder, sound, gain, pitch, row))
        return false;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_SOUND_LOOP, name);
    if (!track)
        return false;
    double *latest = definition_state(recorder, track)->latest_row;
    const bool is_playing = latest[SOUND_ASSET] > 0;
    const unsigned flags =
        flag_changes(row, is_playing ? latest : rt_track_layout(KIND_SOUND_LOOP)->initial_row);
    if (flags && !rt_recorder_add_values(recorder, track, SOUND_ASSET, flags, row + SOUND_ASSET,
                                         SOUND_COLUMN_COUNT))
        return false;
    memcpy(latest, row, sizeof row);
    return true;
}

RetakeStatus retake_record_loop(RetakeRecorder *recorder, const char *name,
                                const RetakeSound *sound, double gain, double pitch) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, set_loop(recorder, name, sound, gain, pitch));
}

static bool stop_loop(RetakeRecorder *recorder, const char *name) {
    const uint32_t track = rt_recorder_find(recorder, KIND_SOUND_LOOP, name);
    if (!track || definition_state(recorder, track)->latest_row[SOUND_ASSET] == 0)
        return true;
    if (!rt_recorder_add_values(recorder, track, SOUND_ASSET, ROW_FLAG_GONE, NULL, 0))
        return false;
    definition_state(recorder, track)->latest_row[SOUND_ASSET] = 0;
    return true;
}

RetakeStatus retake_stop_loop(RetakeRecorder *recorder, const char *name) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, stop_loop(recorder, name));
}
