// Declaring cameras, and recording what they do on a tick.
//
// A camera's declaration is held by its track of KIND_FOCUS, which is here called its focus track.
#include "record/recorder.h"

static const double MIN_FOV_DEGREES = 0.01, MAX_FOV_DEGREES = 179;
enum { CAMERA_ROW_END = CAMERA_ORTHO_HEIGHT + 1 };

// Returns the camera's focus track. `properties` starts empty, and the caller frees it.
static uint32_t encode_and_define_camera(RetakeRecorder *recorder, const RetakeCamera *camera,
                                         Bytes *properties) {
    if (camera->shake && !rt_properties_put_shake(properties, camera->shake, &recorder->last_error))
        return 0;
    RigRecordingState *rig = NULL;
    if (camera->rig) {
        rig = rt_recorder_create_rig(recorder, camera, properties);
        if (!rig)
            return 0;
    }
    const uint32_t focus_track = rt_recorder_define(recorder, KIND_FOCUS, camera->name, properties);
    if (!focus_track) {
        free(rig);
        return 0;
    }
    definition_state(recorder, focus_track)->camera = (CameraRecordingState){
        .trauma_decay = camera->shake ? camera->shake->decay : recorder->trauma_decay, .rig = rig};
    return focus_track;
}

// Returns the camera's focus track.
static uint32_t define_camera(RetakeRecorder *recorder, const RetakeCamera *camera) {
    if (!rt_check_text(camera->name, "a camera's name", &recorder->last_error))
        return 0;
    Bytes properties = {0};
    const uint32_t focus_track = encode_and_define_camera(recorder, camera, &properties);
    rt_bytes_free(&properties);
    return focus_track;
}

// Returns the camera's focus track.
static uint32_t find_or_define_camera(RetakeRecorder *recorder, const char *name) {
    const uint32_t focus_track = rt_recorder_find(recorder, KIND_FOCUS, name);
    return focus_track ? focus_track : define_camera(recorder, &(RetakeCamera){.name = name});
}

RetakeStatus retake_declare_camera(RetakeRecorder *recorder, const RetakeCamera *camera) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    RetakeCamera named_camera = camera ? *camera : (RetakeCamera){0};
    named_camera.name = camera_name_or_main(named_camera.name);
    if (rt_recorder_find(recorder, KIND_FOCUS, named_camera.name)) {
        rt_fail(&recorder->last_error, "the camera \"%s\" was already declared, or used",
                named_camera.name);
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    }
    return rt_recorder_end_call(recorder, define_camera(recorder, &named_camera) != 0);
}

static bool add_trauma(RetakeRecorder *recorder, const char *camera, double amount) {
    const uint32_t focus_track = find_or_define_camera(recorder, camera);
    if (!focus_track || !rt_recorder_check_values(recorder, &amount, 1, "trauma", camera))
        return false;
    if (amount < 0)
        return rt_fail(&recorder->last_error, "the trauma of \"%s\" at %g s is negative", camera,
                       recorder->batch.time);
    // The writer thread replaces the decay, in the column TRAUMA_LEVEL, with the new level.
    const double values[] = {amount, definition_state(recorder, focus_track)->camera.trauma_decay};
    const uint32_t track = rt_recorder_find_or_define(recorder, KIND_TRAUMA, camera);
    return rt_recorder_add_values(recorder, track, TRAUMA_AMOUNT, ROW_FLAG_RECORDED(TRAUMA_AMOUNT),
                                  values, COUNT_OF(values));
}

RetakeStatus retake_record_trauma(RetakeRecorder *recorder, const char *camera, double amount) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder,
                                add_trauma(recorder, camera_name_or_main(camera), amount));
}

// Checks a view, and fills the columns of a camera's row with it, in Retake's axes.
static bool store_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags,
                       double row[CAMERA_ROW_END]) {
    Report *report = &recorder->last_error;
    if (!rt_recorder_check_pose(recorder, view.position, view.rotation, camera))
        return false;
    if (flags & ~(uint32_t)(RETAKE_CUT | RETAKE_SHAKEN | RETAKE_KIT_AXES | RETAKE_ORTHOGRAPHIC))
        return rt_fail(report, "the camera \"%s\" was given the unknown flags %#x", camera,
                       (unsigned)flags);
    const bool is_in_game_axes = !(flags & RETAKE_KIT_AXES);
    if (flags & RETAKE_ORTHOGRAPHIC) {
        // With this flag, the game passes the picture's height in place of a field of view.
        const double height = view.fov_degrees;
        if (!(height > 0 && height <= MAX_STORED_VALUE))
            return rt_fail(report, "the height of \"%s\" at %g s is %g, not above 0", camera,
                           recorder->batch.time, height);
        row[CAMERA_ORTHO_HEIGHT] =
            is_in_game_axes ? height * rt_axes_metres_per_unit(recorder->axes) : height;
        view.fov_degrees = rt_track_layout(KIND_CAMERA)->initial_row[CAMERA_FOV];
    }
    if (!(view.fov_degrees >= MIN_FOV_DEGREES && view.fov_degrees <= MAX_FOV_DEGREES))
        return rt_fail(
            report, "the field of view of \"%s\" at %g s is %g, not from %g to %g degrees", camera,
            recorder->batch.time, view.fov_degrees, MIN_FOV_DEGREES, MAX_FOV_DEGREES);
    if (is_in_game_axes)
        view = retake_view_from_axes(recorder->axes, view);
    vec_store(view.position, row + POSE_POSITION);
    quat_store(view.rotation, row + POSE_ROTATION);
    row[CAMERA_FOV] = view.fov_degrees;
    return true;
}

bool rt_recorder_add_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags) {
    double row[CAMERA_ROW_END] = {0};
    if (!find_or_define_camera(recorder, camera) || !store_view(recorder, camera, view, flags, row))
        return false;
    const DefinitionKind kind = flags & RETAKE_SHAKEN ? KIND_SHAKEN_CAMERA : KIND_CAMERA;
    const uint32_t track = rt_recorder_find_or_define(recorder, kind, camera);
    if (!track)
        return false;

    unsigned row_flags = ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION) |
                         ROW_FLAG_RECORDED(CAMERA_FOV);
    if (flags & RETAKE_CUT)
        row_flags |= ROW_FLAG_TELEPORT;
    // A height of 0 is recorded once, to end an orthographic stretch.
    DefinitionState *definition = definition_state(recorder, track);
    const bool is_orthographic = row[CAMERA_ORTHO_HEIGHT] > 0;
    if (is_orthographic || definition->was_orthographic)
        row_flags |= ROW_FLAG_RECORDED(CAMERA_ORTHO_HEIGHT);
    definition->was_orthographic = is_orthographic;
    return rt_recorder_add_values(recorder, track, POSE_POSITION, row_flags, row + POSE_POSITION,
                                  CAMERA_ROW_END - POSE_POSITION);
}

RetakeStatus retake_record_camera(RetakeRecorder *recorder, const char *camera, View view,
                                  uint32_t flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(
        recorder, rt_recorder_add_view(recorder, camera_name_or_main(camera), view, flags));
}

// Only changes are stored.
static bool add_focus(RetakeRecorder *recorder, const char *camera_name, RetakeId subject,
                      RetakeId target) {
    const uint32_t focus_track = find_or_define_camera(recorder, camera_name);
    if (!focus_track || (subject && !rt_recorder_find_entity(recorder, subject)) ||
        (target && !rt_recorder_find_entity(recorder, target)))
        return false;
    CameraRecordingState *camera = &definition_state(recorder, focus_track)->camera;
    if (camera->subject == subject && camera->target == target)
        return true;
    const double values[] = {entity_value(subject), entity_value(target)};
    const unsigned row_flags = ROW_FLAG_RECORDED(FOCUS_SUBJECT) | ROW_FLAG_RECORDED(FOCUS_TARGET);
    if (!rt_recorder_add_values(recorder, focus_track, FOCUS_SUBJECT, row_flags, values,
                                COUNT_OF(values)))
        return false;
    camera->subject = subject;
    camera->target = target;
    return true;
}

RetakeStatus retake_record_focus(RetakeRecorder *recorder, const char *camera, RetakeId subject,
                                 RetakeId target) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_end_call(recorder,
                                add_focus(recorder, camera_name_or_main(camera), subject, target));
}
