// What entities, inputs and events do on a tick.
#include <string.h>

#include "record/recorder.h"

bool rt_recorder_check(RetakeRecorder *recorder, const double *values, size_t count,
                       const char *what, const char *whose) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(values[i]) <= VALUE_LIMIT))
            return rt_fail(&recorder->latest, "the %s of \"%s\" at %g s %s", what, whose,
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
            rt_fail(&recorder->latest,
                    "the rotation of \"%s\" at %g s is not a unit quaternion; no rotation is {0, "
                    "0, 0, 1}",
                    whose, recorder->batch.time));
}

bool rt_recorder_values(RetakeRecorder *recorder, uint32_t track, size_t column, unsigned flags,
                        const double *values, size_t count) {
    if (!track || recorder->tick_refused) // either has left its own message
        return false;
    OrderType type = recorder->known.items[track].kind == KIND_TRAUMA ? ORDER_TRAUMA : ORDER_VALUES;
    return rt_recorder_order(
        recorder, (Order){type, (uint8_t)column, (uint16_t)flags, track, count * sizeof *values},
        values);
}

// Records the scale and the spin that waited for the entity to appear.
static bool record_held(RetakeRecorder *recorder, RetakeId entity) {
    Known *known = &recorder->known.items[entity];
    unsigned held = known->entity.held;
    known->entity.absent = false;
    known->entity.held = 0;
    double values[6];
    vec_store(known->entity.scale, values);
    vec_store(known->entity.spin, values + 3);
    bool recorded = true;
    for (size_t column = ENTITY_SCALE; recorded && column <= ENTITY_SPIN; column += 3)
        recorded = !(held & FLAG_GIVEN(column)) ||
                   rt_recorder_values(recorder, entity, column, FLAG_GIVEN(column),
                                      values + (column - ENTITY_SCALE), 3);
    return recorded;
}

// A game calls this thousands of times a tick, so a good pose takes the shortest way.
static inline RetakeStatus record_pose(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                       Quat rotation, unsigned flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const Known *known = rt_recorder_entity(recorder, entity);
    bool plainly_good = fabs(position.x) + fabs(position.y) + fabs(position.z) <= VALUE_LIMIT &&
                        is_rotation(rotation);
    if (!known || recorder->tick_refused ||
        !(plainly_good || rt_recorder_check_pose(recorder, position, rotation, known->name)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    uint8_t *room = rt_bytes_extend(&recorder->batch.orders, sizeof(Order) + sizeof(Posing));
    if (!room)
        return rt_recorder_outcome(recorder, rt_recorder_out_of_memory(recorder));
    flags |= FLAG_GIVEN(POSE_POS) | FLAG_GIVEN(POSE_ROT);
    memcpy(room, &(Order){ORDER_POSE, POSE_POS, (uint16_t)flags, entity, sizeof(Posing)},
           sizeof(Order));
    memcpy(room + sizeof(Order), &(Posing){position, rotation, known->entity.frame},
           sizeof(Posing));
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
    return record_pose(recorder, entity, position, rotation, FLAG_TELEPORT);
}

static RetakeStatus record_vector(RetakeRecorder *recorder, RetakeId entity, size_t column,
                                  Vec3 vector) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    Known *known = rt_recorder_entity(recorder, entity);
    if (!known)
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    bool is_spin = column == ENTITY_SPIN;
    Frame frame = known->entity.frame;
    double values[3];
    vector = is_spin ? rt_axes_spin(frame, vector) : rt_axes_scale(frame.axes, vector);
    vec_store(vector, values);
    if (!rt_recorder_check(recorder, values, 3, is_spin ? "spin" : "scale", known->name))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    *(is_spin ? &known->entity.spin : &known->entity.scale) = vector;
    known->entity.given |= FLAG_GIVEN(column);
    known->entity.held |= FLAG_GIVEN(column);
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
    play[PLAY_CLIP] = clip && *clip ? (double)rt_recorder_named(recorder, KIND_WORD, clip) : -1;
    play[PLAY_TIME] = time;
    play[PLAY_ONCE] = once;
    return play[PLAY_CLIP] != 0;
}

static bool record_animation(RetakeRecorder *recorder, RetakeId entity, RetakeAnimation now) {
    if (!rt_recorder_entity(recorder, entity))
        return false;
    const char *name = recorder->known.items[entity].name;
    if (!(now.fade >= 0 && now.fade <= 1))
        return rt_fail(&recorder->latest, "the fade of \"%s\" at %g s is %g, not from 0 to 1", name,
                       recorder->batch.time, now.fade);
    // The last tick of a fade goes on from the one before it, by the log's rules.
    double row[ANIMATION_FADE + 1] = {[ANIMATION_FADE] = now.fade};
    size_t end = now.fade > 0 ? ANIMATION_FADE : ANIMATION_FROM;
    if (!store_play(recorder, now.clip, now.time, now.once, row + ANIMATION_PLAY) ||
        (now.fade > 0 && !store_play(recorder, now.from_clip, now.from_time, now.from_once,
                                     row + ANIMATION_FROM)) ||
        !rt_recorder_check(recorder, row, COUNT_OF(row), "animation time", name))
        return false;
    uint32_t track = recorder->known.items[entity].entity.animation;
    if (!track)
        track = rt_recorder_named(recorder, KIND_ANIMATION, name);
    recorder->known.items[entity].entity.animation = track;
    return rt_recorder_values(recorder, track, ANIMATION_PLAY,
                              FLAG_GIVEN(end) - FLAG_GIVEN(ANIMATION_PLAY), row + ANIMATION_PLAY,
                              end - ANIMATION_PLAY) &&
           rt_recorder_values(recorder, track, ANIMATION_FADE, FLAG_GIVEN(ANIMATION_FADE),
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
    Known *known = rt_recorder_entity(recorder, entity);
    bool recorded =
        known &&
        (known->entity.absent ||
         rt_recorder_values(recorder, entity, POSE_POS, FLAG_GONE, NULL, 0)) &&
        (!known->entity.animation ||
         rt_recorder_values(recorder, known->entity.animation, ANIMATION_PLAY, FLAG_GONE, NULL, 0));
    if (recorded)
        known->entity.absent = true;
    return rt_recorder_outcome(recorder, recorded);
}

// Only changes are stored.
bool rt_recorder_input_value(RetakeRecorder *recorder, uint32_t input, double value) {
    Known *known = &recorder->known.items[input];
    if (!input || !rt_recorder_check(recorder, &value, 1, "value", known->name))
        return false;
    if (known->input.is_delta ? value == 0 : known->input.has_level && known->input.level == value)
        return true;
    if (!rt_recorder_values(recorder, input, INPUT_VALUE, FLAG_GIVEN(INPUT_VALUE), &value, 1))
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
        !input || !recorder->known.items[input].input.of_rig ||
        rt_fail(&recorder->latest,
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
        vec_store(rt_axes_position((Frame){recorder->axes}, *position), values + 3);
    unsigned flags = FLAG_GIVEN(EVENT_NAME) | (entity ? FLAG_GIVEN(EVENT_ENTITY) : 0) |
                     (value != 0 ? FLAG_GIVEN(EVENT_VALUE) : 0) |
                     (position ? FLAG_GIVEN(EVENT_POS) : 0);
    return rt_recorder_outcome(
        recorder, word && (!entity || rt_recorder_entity(recorder, entity)) &&
                      rt_recorder_check(recorder, values, 6, "value or position", name) &&
                      rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_EVENT, ""),
                                         EVENT_NAME, flags, values, 6));
}
