// Declaring cameras, and what they do on a tick.
#include "record/recorder.h"

static uint32_t declare_camera(RetakeRecorder *recorder, RetakeCamera camera) {
    Report *report = &recorder->last_error;
    Bytes props = {0};
    bool valid = rt_check_text(camera.name, "a camera's name", report) &&
                 (!camera.shake || rt_properties_put_shake(&props, camera.shake, report));
    RigRecordingState *rig =
        valid && camera.rig ? rt_recorder_new_rig(recorder, camera, &props) : NULL;
    uint32_t focus = valid && (rig || !camera.rig)
                         ? rt_recorder_define(recorder, KIND_FOCUS, camera.name, &props)
                         : 0;
    rt_bytes_free(&props);
    if (!focus) {
        free(rig);
        return 0;
    }
    DefinitionState *known = &recorder->definitions.items[focus];
    known->camera.decay = camera.shake ? camera.shake->decay : recorder->decay;
    known->camera.rig = rig;
    return focus;
}

// The camera's KIND_FOCUS, declared if it is new. 0 on failure.
static uint32_t camera_named(RetakeRecorder *recorder, const char *name) {
    int focus = rt_name_map_find(&recorder->names[KIND_FOCUS], name);
    return focus > 0 ? (uint32_t)focus : declare_camera(recorder, (RetakeCamera){name});
}

RetakeStatus retake_declare_camera(RetakeRecorder *recorder, const RetakeCamera *camera) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    RetakeCamera wanted = camera ? *camera : (RetakeCamera){0};
    wanted.name = name_or_main(wanted.name);
    return rt_recorder_outcome(
        recorder, (rt_name_map_find(&recorder->names[KIND_FOCUS], wanted.name) < 0 ||
                   rt_fail(&recorder->last_error, "the camera \"%s\" was already declared, or used",
                           wanted.name)) &&
                      declare_camera(recorder, wanted));
}

RetakeStatus retake_record_trauma(RetakeRecorder *recorder, const char *camera, double amount) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    camera = name_or_main(camera);
    uint32_t focus = camera_named(recorder, camera);
    if (!focus || !rt_recorder_check(recorder, &amount, 1, "trauma", camera) ||
        !(amount >= 0 || rt_fail(&recorder->last_error, "the trauma of \"%s\" at %g s is negative",
                                 camera, recorder->batch.time)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    const double values[] = {amount, recorder->definitions.items[focus].camera.decay};
    return rt_recorder_outcome(
        recorder, rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_TRAUMA, camera),
                                     TRAUMA_AMOUNT, ROW_FLAG_RECORDED(TRAUMA_AMOUNT), values, 2));
}

bool rt_recorder_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags) {
    if (!camera_named(recorder, camera) ||
        !rt_recorder_check_pose(recorder, view.position, view.rotation, camera))
        return false;
    if (flags & ~(uint32_t)(RETAKE_CUT | RETAKE_SHAKEN | RETAKE_KIT_AXES | RETAKE_ORTHOGRAPHIC))
        return rt_fail(&recorder->last_error, "the camera \"%s\" was given the unknown flags %#x",
                       camera, (unsigned)flags);
    double values[9] = {0};
    if (flags & RETAKE_ORTHOGRAPHIC) {
        if (!(view.fov_degrees > 0 && view.fov_degrees <= MAX_STORED_VALUE))
            return rt_fail(&recorder->last_error, "the height of \"%s\" at %g s is %g, not above 0",
                           camera, recorder->batch.time, view.fov_degrees);
        values[8] = view.fov_degrees *
                    (flags & RETAKE_KIT_AXES ? 1 : rt_axes_metres_per_unit(recorder->axes));
        view.fov_degrees = rt_track_layout(KIND_CAMERA)->initial_row[CAMERA_FOV];
    }
    if (!(view.fov_degrees >= 0.01 && view.fov_degrees <= 179))
        return rt_fail(&recorder->last_error,
                       "the field of view of \"%s\" at %g s is %g, not from 0.01 to 179 degrees",
                       camera, recorder->batch.time, view.fov_degrees);
    if (!(flags & RETAKE_KIT_AXES))
        view = retake_view_from_axes(recorder->axes, view);
    values[7] = view.fov_degrees;
    vec_store(view.position, values);
    quat_store(view.rotation, values + 3);
    uint32_t track = rt_recorder_named(
        recorder, flags & RETAKE_SHAKEN ? KIND_SHAKEN_CAMERA : KIND_CAMERA, camera);
    unsigned given = ROW_FLAG_RECORDED(POSE_POSITION) | ROW_FLAG_RECORDED(POSE_ROTATION) |
                     ROW_FLAG_RECORDED(CAMERA_FOV);
    DefinitionState *known = &recorder->definitions.items[track];
    if (values[8] > 0 || known->was_flat)
        given |= ROW_FLAG_RECORDED(CAMERA_ORTHO_HEIGHT);
    known->was_flat = values[8] > 0;
    return rt_recorder_values(recorder, track, POSE_POSITION,
                              given | (flags & RETAKE_CUT ? ROW_FLAG_TELEPORT : 0), values, 9);
}

RetakeStatus retake_record_camera(RetakeRecorder *recorder, const char *camera, View view,
                                  uint32_t flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_outcome(recorder,
                               rt_recorder_view(recorder, name_or_main(camera), view, flags));
}

RetakeStatus retake_record_focus(RetakeRecorder *recorder, const char *camera, RetakeId subject,
                                 RetakeId target) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    uint32_t focus = camera_named(recorder, name_or_main(camera));
    if (!focus || (subject && !rt_recorder_entity(recorder, subject)) ||
        (target && !rt_recorder_entity(recorder, target)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    DefinitionState *known = &recorder->definitions.items[focus];
    if (known->camera.subject == subject && known->camera.target == target)
        return RETAKE_OK;
    const double values[] = {subject ? (double)subject : -1, target ? (double)target : -1};
    if (!rt_recorder_values(recorder, focus, FOCUS_SUBJECT,
                            ROW_FLAG_RECORDED(FOCUS_SUBJECT) | ROW_FLAG_RECORDED(FOCUS_TARGET),
                            values, 2))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    known->camera.subject = subject;
    known->camera.target = target;
    return RETAKE_OK;
}
