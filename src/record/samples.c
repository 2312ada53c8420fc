// Checking a tick's values, and adding them to a track.
#include "record/recorder.h"

bool rt_recorder_check_values(RetakeRecorder *recorder, const double *values, size_t count,
                              const char *quantity, const char *owner_name) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) <= MAX_STORED_VALUE))
            return rt_fail(&recorder->last_error, "the %s of \"%s\" at %g s %s", quantity,
                           owner_name, recorder->batch.time,
                           isnan(values[i]) ? "is NaN" : "is infinite, or beyond 1e15");
    }
    return true;
}

bool rt_recorder_check_pose(RetakeRecorder *recorder, Vec3 position, Quat rotation,
                            const char *owner_name) {
    double position_values[3];
    double rotation_values[4];
    vec_store(position, position_values);
    quat_store(rotation, rotation_values);
    if (!rt_recorder_check_values(recorder, position_values, 3, "position", owner_name) ||
        !rt_recorder_check_values(recorder, rotation_values, 4, "rotation", owner_name))
        return false;
    if (!is_roughly_unit_quat(rotation))
        return rt_fail(&recorder->last_error,
                       "the rotation of \"%s\" at %g s is not a unit quaternion; no rotation is "
                       "{0, 0, 0, 1}",
                       owner_name, recorder->batch.time);
    return true;
}

bool rt_recorder_add_values(RetakeRecorder *recorder, uint32_t track, size_t first_column,
                            unsigned row_flags, const double *values, size_t count) {
    if (!track || recorder->is_tick_refused) // either failure has left its own message
        return false;
    const bool is_trauma = definition_state(recorder, track)->kind == KIND_TRAUMA;
    const RecordCommand command = {
        .type = is_trauma ? RECORD_COMMAND_TRAUMA : RECORD_COMMAND_VALUES,
        .first_column = (uint8_t)first_column,
        .row_flags = (uint16_t)row_flags,
        .definition = track,
        .size = count * sizeof *values,
    };
    return rt_recorder_add_command(recorder, command, values);
}
