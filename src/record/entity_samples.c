// Recording what entities do on a tick: their poses, scales, spins and animations.
#include <string.h>

#include "record/recorder.h"

// `column` is ENTITY_SCALE or ENTITY_SPIN.
static bool add_vector(RetakeRecorder *recorder, RetakeId id, size_t column, Vec3 vector) {
    double values[3];
    vec_store(vector, values);
    return rt_recorder_add_values(recorder, id, column, ROW_FLAG_RECORDED(column), values, 3);
}

// Marks the entity as present, and records the scale and the spin that were waiting for that.
static bool add_pending_vectors(RetakeRecorder *recorder, RetakeId id) {
    EntityRecordingState *entity = &definition_state(recorder, id)->entity;
    const unsigned pending_flags = entity->pending_flags;
    entity->is_absent = false;
    entity->pending_flags = 0;
    if ((pending_flags & ROW_FLAG_RECORDED(ENTITY_SCALE)) &&
        !add_vector(recorder, id, ENTITY_SCALE, entity->pending_scale))
        return false;
    if (pending_flags & ROW_FLAG_RECORDED(ENTITY_SPIN))
        return add_vector(recorder, id, ENTITY_SPIN, entity->pending_spin);
    return true;
}

// A game calls this thousands of times a tick. So a plainly valid pose skips the full check, and
// its command is written straight into the batch.
static inline RetakeStatus record_pose(RetakeRecorder *recorder, RetakeId id, Vec3 position,
                                       Quat rotation, unsigned row_flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    const DefinitionState *definition = rt_recorder_find_entity(recorder, id);
    if (!definition || recorder->is_tick_refused)
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    const bool is_plainly_valid =
        fabs(position.x) + fabs(position.y) + fabs(position.z) <= MAX_STORED_VALUE &&
        is_roughly_unit_quat(rotation);
    if (!is_plainly_valid &&
        !rt_recorder_check_pose(recorder, position, rotation, definition->name))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);

    uint8_t *destination =
        rt_bytes_extend(&recorder->batch.commands, sizeof(RecordCommand) + sizeof(PosePayload));
    if (!destination) {
        rt_recorder_fail_out_of_memory(recorder);
        return RETAKE_STOPPED;
    }
    const EntityRecordingState *entity = &definition->entity;
    row_flags |= ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION);
    const RecordCommand command = {.type = RECORD_COMMAND_POSE,
                                   .first_column = POSE_POSITION,
                                   .row_flags = (uint16_t)row_flags,
                                   .definition = id,
                                   .size = sizeof(PosePayload)};
    const PosePayload pose = {.position = position, .rotation = rotation, .frame = entity->frame};
    memcpy(destination, &command, sizeof command);
    memcpy(destination + sizeof command, &pose, sizeof pose);
    if (entity->is_absent || entity->pending_flags)
        return rt_recorder_end_call(recorder, add_pending_vectors(recorder, id));
    return RETAKE_OK;
}

RetakeStatus retake_record_pose(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                Quat rotation) {
    return record_pose(recorder, entity, position, rotation, 0);
}

RetakeStatus retake_record_teleport(RetakeRecorder *recorder, RetakeId entity, Vec3 position,
                                    Quat rotation) {
    return record_pose(recorder, entity, position, rotation, ROW_FLAG_TELEPORT);
}

// `column` is ENTITY_SCALE or ENTITY_SPIN, and `game_vector` is in the game's axes.
static bool set_scale_or_spin(RetakeRecorder *recorder, RetakeId id, size_t column,
                              Vec3 game_vector) {
    DefinitionState *definition = rt_recorder_find_entity(recorder, id);
    if (!definition)
        return false;
    EntityRecordingState *entity = &definition->entity;
    const bool is_spin = column == ENTITY_SPIN;
    const Vec3 vector = is_spin ? rt_axes_convert_spin(entity->frame, game_vector)
                                : rt_axes_convert_scale(entity->frame.axes, game_vector);
    double values[3];
    vec_store(vector, values);
    if (!rt_recorder_check_values(recorder, values, 3, is_spin ? "spin" : "scale",
                                  definition->name))
        return false;
    if (is_spin)
        entity->pending_spin = vector;
    else
        entity->pending_scale = vector;
    entity->ever_set_flags |= ROW_FLAG_RECORDED(column);
    entity->pending_flags |= ROW_FLAG_RECORDED(column);
    if (entity->is_absent)
        return true;
    return add_pending_vectors(recorder, id);
}

RetakeStatus retake_record_scale(RetakeRecorder *recorder, RetakeId entity, Vec3 scale) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, set_scale_or_spin(recorder, entity, ENTITY_SCALE, scale));
}

RetakeStatus retake_record_spin(RetakeRecorder *recorder, RetakeId entity, Vec3 spin) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, set_scale_or_spin(recorder, entity, ENTITY_SPIN, spin));
}

// Fills the PLAYBACK_ columns of one playing clip. No clip is the rest pose.
static bool store_playback(RetakeRecorder *recorder, const char *clip, double time, bool plays_once,
                           double *playback) {
    playback[PLAYBACK_CLIP] = NO_DEFINITION_VALUE;
    playback[PLAYBACK_TIME] = time;
    playback[PLAYBACK_ONCE] = plays_once;
    if (!clip || !*clip)
        return true;
    const uint32_t clip_word = rt_recorder_find_or_define(recorder, KIND_INTERNED_NAME, clip);
    playback[PLAYBACK_CLIP] = clip_word;
    return clip_word != 0;
}

static uint32_t find_or_define_animation_track(RetakeRecorder *recorder, RetakeId id) {
    const DefinitionState *definition = definition_state(recorder, id);
    if (definition->entity.animation_track)
        return definition->entity.animation_track;
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_ANIMATION, definition->name);
    // The new definition may have moved the others.
    definition_state(recorder, id)->entity.animation_track = track;
    return track;
}

static bool add_animation(RetakeRecorder *recorder, RetakeId id, const RetakeAnimation *animation) {
    const DefinitionState *definition = rt_recorder_find_entity(recorder, id);
    if (!definition)
        return false;
    const char *name = definition->name;
    if (!(animation->fade >= 0 && animation->fade <= 1))
        return rt_fail(&recorder->last_error, "the fade of \"%s\" at %g s is %g, not from 0 to 1",
                       name, recorder->batch.time, animation->fade);
    const bool is_fading = animation->fade > 0;
    double row[ANIMATION_ROW_WIDTH] = {[ANIMATION_FADE] = animation->fade};
    if (!store_playback(recorder, animation->clip, animation->time, animation->once,
                        row + ANIMATION_CURRENT))
        return false;
    if (is_fading && !store_playback(recorder, animation->from_clip, animation->from_time,
                                     animation->from_once, row + ANIMATION_PREVIOUS))
        return false;
    if (!rt_recorder_check_values(recorder, row, COUNT_OF(row), "animation time", name))
        return false;

    // With no fade, the previous clip's columns are left out, and rt_rows_complete_animation works
    // them out from the row before.
    const size_t end_column = is_fading ? ANIMATION_FADE : ANIMATION_PREVIOUS;
    // One bit for each column from ANIMATION_CURRENT up to the end.
    const unsigned row_flags = ROW_FLAG_RECORDED(end_column) - ROW_FLAG_RECORDED(ANIMATION_CURRENT);
    const uint32_t track = find_or_define_animation_track(recorder, id);
    return rt_recorder_add_values(recorder, track, ANIMATION_CURRENT, row_flags,
                                  row + ANIMATION_CURRENT, end_column - ANIMATION_CURRENT) &&
           rt_recorder_add_values(recorder, track, ANIMATION_FADE,
                                  ROW_FLAG_RECORDED(ANIMATION_FADE), row + ANIMATION_FADE, 1);
}

RetakeStatus retake_record_animation(RetakeRecorder *recorder, RetakeId entity,
                                     const RetakeAnimation *animation) {
    static const RetakeAnimation rest_pose;
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(
        recorder, add_animation(recorder, entity, animation ? animation : &rest_pose));
}

static bool mark_gone(RetakeRecorder *recorder, RetakeId id) {
    DefinitionState *definition = rt_recorder_find_entity(recorder, id);
    if (!definition)
        return false;
    EntityRecordingState *entity = &definition->entity;
    if (!entity->is_absent &&
        !rt_recorder_add_values(recorder, id, POSE_POSITION, ROW_FLAG_GONE, NULL, 0))
        return false;
    if (entity->animation_track &&
        !rt_recorder_add_values(recorder, entity->animation_track, ANIMATION_CURRENT, ROW_FLAG_GONE,
                                NULL, 0))
        return false;
    entity->is_absent = true;
    return rt_recorder_end_appearance(recorder, id);
}

RetakeStatus retake_record_gone(RetakeRecorder *recorder, RetakeId entity) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder, mark_gone(recorder, entity));
}
