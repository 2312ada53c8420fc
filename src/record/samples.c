// What entities, inputs and events do on a tick.
#include <string.h>

#include "record/recorder.h"

bool rt_recorder_check(RetakeRecorder *recorder, const double *values, size_t count,
                       const char *what, const char *whose) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) <= MAX_STORED_VALUE))
            return rt_fail(&recorder->last_error, "the %s of \"%s\" at %g s %s", what, whose,
                           recorder->batch.time,
                           isnan(values[i]) ? "is NaN" : "is infinite, or beyond 1e15");
    }
    return true;
}

static bool is_rotation(Quat rotation) {
    double square = quat_dot(rotation, rotation);
    return square > 0.26 && square < 2.24;
}

bool rt_recorder_check_pose(RetakeRecorder *recorder, Vec3 position, Quat rotation,
                            const char *whose) {
    double values[7];
    vec_store(position, values);
    quat_store(rotation, values + 3);
    return rt_recorder_check(recorder, values, 3, "position", whose) &&
           rt_recorder_check(recorder, values + 3, 4, "rotation", whose) &&
           (is_rotation(rotation) ||
            rt_fail(&recorder->last_error,
                    "the rotation of \"%s\" at %g s is not a unit quaternion; no rotation is {0, "
                    "0, 0, 1}",
                    whose, recorder->batch.time));
}

bool rt_recorder_values(RetakeRecorder *recorder, uint32_t track, size_t column, unsigned flags,
                        const double *values, size_t count) {
    if (!track || recorder->tick_refused) // either has left its own message
        return false;
    RecordCommandType type = recorder->definitions.items[track].kind == KIND_TRAUMA
                                 ? RECORD_COMMAND_TRAUMA
                                 : RECORD_COMMAND_VALUES;
    return rt_recorder_order(
        recorder,
        (RecordCommand){type, (uint8_t)column, (uint16_t)flags, track, count * sizeof *values},
        values);
}

// Records the scale and the spin that waited for the entity to appear.
static bool record_held(RetakeRecorder *recorder, RetakeId entity) {
    DefinitionState *known = &recorder->definitions.items[entity];
    unsigned held = known->entity.held;
    known->entity.absent = false;
    known->entity.held = 0;
    double values[6];
    vec_store(known->entity.scale, values);
    vec_store(known->entity.spin, values + 3);
    bool recorded = true;
    for (size_t column = ENTITY_SCALE; recorded && column <= ENTITY_SPIN; column += 3)
        recorded = !(held & ROW_FLAG_RECORDED(column)) ||
                   rt_recorder_values(recorder, entity, column, ROW_FLAG_RECORDED(column),
                                      values + (column - ENTITY_SCALE), 3);
    return recorded;
}

// A game calls this thousands of times a tick, so a good pose takes the shortest way.
static inline RetakeStatus record_pose(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                       Quat rotation, unsigned flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const DefinitionState *known = rt_recorder_entity(recorder, entity);
    bool plainly_good =
        fabs(position.x) + fabs(position.y) + fabs(position.z) <= MAX_STORED_VALUE &&
        is_rotation(rotation);
    if (!known || recorder->tick_refused ||
        !(plainly_good || rt_recorder_check_pose(recorder, position, rotation, known->name)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    uint8_t *room =
        rt_bytes_extend(&recorder->batch.commands, sizeof(RecordCommand) + sizeof(PosePayload));
    if (!room)
        return rt_recorder_outcome(recorder, rt_recorder_out_of_memory(recorder));
    flags |= ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION);
    memcpy(room,
           &(RecordCommand){RECORD_COMMAND_POSE, POSE_POSITION, (uint16_t)flags, entity,
                            sizeof(PosePayload)},
           sizeof(RecordCommand));
    memcpy(room + sizeof(RecordCommand), &(PosePayload){position, rotation, known->entity.frame},
           sizeof(PosePayload));
    return known->entity.absent || known->entity.held
               ? rt_recorder_outcome(recorder, record_held(recorder, entity))
               : RETAKE_OK;
}

RetakeStatus retake_record_pose(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                Quat rotation) {
    return record_pose(recorder, entity, position, rotation, 0);
}

RetakeStatus retake_record_teleport(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                    Quat rotation) {
    return record_pose(recorder, entity, position, rotation, ROW_FLAG_TELEPORT);
}

static RetakeStatus record_vector(RetakeRecorder *recorder, RetakeId entity, size_t column,
                                  Vec3 vector) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    DefinitionState *known = rt_recorder_entity(recorder, entity);
    if (!known)
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    bool is_spin = column == ENTITY_SPIN;
    CoordinateFrame frame = known->entity.frame;
    double values[3];
    vector =
        is_spin ? rt_axes_convert_spin(frame, vector) : rt_axes_convert_scale(frame.axes, vector);
    vec_store(vector, values);
    if (!rt_recorder_check(recorder, values, 3, is_spin ? "spin" : "scale", known->name))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    *(is_spin ? &known->entity.spin : &known->entity.scale) = vector;
    known->entity.given |= ROW_FLAG_RECORDED(column);
    known->entity.held |= ROW_FLAG_RECORDED(column);
    return rt_recorder_outcome(recorder, known->entity.absent || record_held(recorder, entity));
}

RetakeStatus retake_record_scale(RetakeRecorder *recorder, RetakeId entity, Vec3 scale) {
    return record_vector(recorder, entity, ENTITY_SCALE, scale);
}

RetakeStatus retake_record_spin(RetakeRecorder *recorder, RetakeId entity, Vec3 spin) {
    return record_vector(recorder, entity, ENTITY_SPIN, spin);
}

static bool store_play(RetakeRecorder *recorder, const char *clip, double time, bool once,
                       double *play) {
    play[PLAYBACK_CLIP] = clip && *clip ? (double)rt_recorder_named(recorder, KIND_WORD, clip) : -1;
    play[PLAYBACK_TIME] = time;
    play[PLAYBACK_ONCE] = once;
    return play[PLAYBACK_CLIP] != 0;
}

static bool record_animation(RetakeRecorder *recorder, RetakeId entity, RetakeAnimation now) {
    if (!rt_recorder_entity(recorder, entity))
        return false;
    const char *name = recorder->definitions.items[entity].name;
    if (!(now.fade >= 0 && now.fade <= 1))
        return rt_fail(&recorder->last_error, "the fade of \"%s\" at %g s is %g, not from 0 to 1",
                       name, recorder->batch.time, now.fade);
    // The last tick of a fade goes on from the one before it, by the log's rules.
    double row[ANIMATION_FADE + 1] = {[ANIMATION_FADE] = now.fade};
    size_t end = now.fade > 0 ? ANIMATION_FADE : ANIMATION_PREVIOUS;
    if (!store_play(recorder, now.clip, now.time, now.once, row + ANIMATION_CURRENT) ||
        (now.fade > 0 && !store_play(recorder, now.from_clip, now.from_time, now.from_once,
                                     row + ANIMATION_PREVIOUS)) ||
        !rt_recorder_check(recorder, row, COUNT_OF(row), "animation time", name))
        return false;
    uint32_t track = recorder->definitions.items[entity].entity.animation;
    if (!track)
        track = rt_recorder_named(recorder, KIND_ANIMATION, name);
    recorder->definitions.items[entity].entity.animation = track;
    return rt_recorder_values(recorder, track, ANIMATION_CURRENT,
                              ROW_FLAG_RECORDED(end) - ROW_FLAG_RECORDED(ANIMATION_CURRENT),
                              row + ANIMATION_CURRENT, end - ANIMATION_CURRENT) &&
           rt_recorder_values(recorder, track, ANIMATION_FADE, ROW_FLAG_RECORDED(ANIMATION_FADE),
                              &now.fade, 1);
}

RetakeStatus retake_record_animation(RetakeRecorder *recorder, RetakeId entity,
                                     const RetakeAnimation *animation) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_outcome(
        recorder,
        record_animation(recorder, entity, animation ? *animation : (RetakeAnimation){0}));
}

RetakeStatus retake_record_gone(RetakeRecorder *recorder, RetakeId entity) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    DefinitionState *known = rt_recorder_entity(recorder, entity);
    bool recorded =
        known &&
        (known->entity.absent ||
         rt_recorder_values(recorder, entity, POSE_POSITION, ROW_FLAG_GONE, NULL, 0)) &&
        (!known->entity.animation || rt_recorder_values(recorder, known->entity.animation,
                                                        ANIMATION_CURRENT, ROW_FLAG_GONE, NULL, 0));
    if (recorded)
        known->entity.absent = true;
    return rt_recorder_outcome(recorder, recorded);
}

// Only changes are stored.
bool rt_recorder_input_value(RetakeRecorder *recorder, uint32_t input, double value) {
    DefinitionState *known = &recorder->definitions.items[input];
    if (!input || !rt_recorder_check(recorder, &value, 1, "value", known->name))
        return false;
    if (known->input.is_delta ? value == 0 : known->input.has_level && known->input.level == value)
        return true;
    if (!rt_recorder_values(recorder, input, INPUT_VALUE, ROW_FLAG_RECORDED(INPUT_VALUE), &value,
                            1))
        return false;
    known->input.has_level = true;
    known->input.level = value;
    return true;
}

static RetakeStatus record_input(RetakeRecorder *recorder, const char *name, bool is_delta,
                                 double value) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    uint32_t input = rt_recorder_input(recorder, name, is_delta);
    bool is_free =
        !input || !recorder->definitions.items[input].input.of_rig ||
        rt_fail(&recorder->last_error,
                "the input \"%s\" is recorded with the rig; give the game's own another name",
                name);
    return rt_recorder_outcome(recorder,
                               is_free && rt_recorder_input_value(recorder, input, value));
}

RetakeStatus retake_record_input(RetakeRecorder *recorder, const char *name, double level) {
    return record_input(recorder, name, false, level);
}

RetakeStatus retake_record_delta(RetakeRecorder *recorder, const char *name, double delta) {
    return record_input(recorder, name, true, delta);
}

RetakeStatus retake_record_event(RetakeRecorder *recorder, const char *name, RetakeId entity,
                                 double value, const Vec3 *position) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    uint32_t word = rt_recorder_named(recorder, KIND_WORD, name);
    double values[6] = {word, entity ? (double)entity : -1, value};
    if (position)
        vec_store(rt_axes_convert_position((CoordinateFrame){recorder->axes}, *position),
                  values + 3);
    unsigned flags = ROW_FLAG_RECORDED(EVENT_NAME) |
                     (entity ? ROW_FLAG_RECORDED(EVENT_ENTITY) : 0) |
                     (value != 0 ? ROW_FLAG_RECORDED(EVENT_VALUE) : 0) |
                     (position ? ROW_FLAG_RECORDED(EVENT_POSITION) : 0);
    return rt_recorder_outcome(
        recorder, word && (!entity || rt_recorder_entity(recorder, entity)) &&
                      rt_recorder_check(recorder, values, 6, "value or position", name) &&
                      rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_EVENT, ""),
                                         EVENT_NAME, flags, values, 6));
}
