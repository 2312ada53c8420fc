// Recording events, such as a hit or a goal.
#include "record/recorder.h"

enum { EVENT_ROW_END = EVENT_POSITION + 3, EVENT_COLUMN_COUNT = EVENT_ROW_END - EVENT_NAME };

static bool add_event(RetakeRecorder *recorder, const char *name, RetakeId entity, double value,
                      const Vec3 *position) {
    const uint32_t name_word = rt_recorder_find_or_define(recorder, KIND_INTERNED_NAME, name);
    if (!name_word || (entity && !rt_recorder_find_entity(recorder, entity)))
        return false;
    double row[EVENT_ROW_END] = {
        [EVENT_NAME] = name_word, [EVENT_ENTITY] = entity_value(entity), [EVENT_VALUE] = value};
    unsigned row_flags = ROW_FLAG_RECORDED(EVENT_NAME);
    if (entity)
        row_flags |= ROW_FLAG_RECORDED(EVENT_ENTITY);
    if (value != 0)
        row_flags |= ROW_FLAG_RECORDED(EVENT_VALUE);
    if (position) {
        const CoordinateFrame world_frame = {.axes = recorder->axes};
        vec_store(rt_axes_convert_position(world_frame, *position), row + EVENT_POSITION);
        row_flags |= ROW_FLAG_RECORDED(EVENT_POSITION);
    }
    if (!rt_recorder_check_values(recorder, row + EVENT_NAME, EVENT_COLUMN_COUNT,
                                  "value or position", name))
        return false;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_EVENT, "");
    return rt_recorder_add_values(recorder, track, EVENT_NAME, row_flags, row + EVENT_NAME,
                                  EVENT_COLUMN_COUNT);
}

RetakeStatus retake_record_event(RetakeRecorder *recorder, const char *name, RetakeId entity,
                                 double value, const Vec3 *position) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, add_event(recorder, name, entity, value, position));
}
