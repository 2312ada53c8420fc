// Declaring cameras, and what they do on a tick.
#include <string.h>

#include "record/recorder.h"

static const char *name_or_main(const char *name) {
    return name && *name ? name : MAIN_CAMERA;
}

// The main camera's inputs are "look_x" and so on, and another's "NAME.look_x".
static bool declare_rig_inputs(RetakeRecorder *recorder, const char *camera, Bytes *props,
                               uint32_t inputs[RIG_INPUTS]) {
    bool is_main = strcmp(camera, MAIN_CAMERA) == 0, declared = true;
    for (RigInput input = 0; declared && input < RIG_INPUTS; input++) {
        Bytes name = {0};
        if (!is_main) {
            rt_put(&name, camera, strlen(camera));
            rt_put(&name, ".", 1);
        }
        rt_put_text(&name, rt_rig_input_name(&(Bytes){0}, input));
        const char *text = (const char *)name.items;
        inputs[input] = name.failed ? rt_recorder_out_of_memory(recorder)
                                    : rt_recorder_input(recorder, text, input <= RIG_LOOK_Y);
        declared = inputs[input] != 0;
        if (declared && !is_main)
            rt_props_put_text(props, rt_rig_input_key(input), text);
        rt_bytes_free(&name);
    }
    return declared;
}

static uint32_t declare_camera(RetakeRecorder *recorder, RetakeCamera camera) {
    Report *report = &recorder->latest;
    Bytes props = {0};
    uint32_t inputs[RIG_INPUTS] = {0}, focus = 0;
    if (rt_check_text(camera.name, "a camera's name", report) &&
        (!camera.shake || rt_props_put_shake(&props, camera.shake, report)) &&
        (!camera.rig || (rt_members_put(&props, rt_rig_members, camera.rig, false, report) &&
                         declare_rig_inputs(recorder, camera.name, &props, inputs))))
        focus = rt_recorder_define(recorder, KIND_FOCUS, camera.name, &props);
    rt_bytes_free(&props);
    if (!focus)
        return 0;
    Known *known = &recorder->known.items[focus];
    known->camera.decay = camera.shake ? camera.shake->decay : recorder->decay;
    memcpy(known->camera.rig_inputs, inputs, sizeof inputs);
    if (!camera.rig)
        return focus;
    known->camera.rig = malloc(sizeof *camera.rig);
    if (!known->camera.rig)
        return rt_recorder_out_of_memory(recorder);
    *known->camera.rig = *camera.rig;
    return focus;
}

// The camera's KIND_FOCUS, declared if it is new. 0 on failure.
static uint32_t camera_named(RetakeRecorder *recorder, const char *name) {
    int focus = rt_names_find(&recorder->names[KIND_FOCUS], name);
    return focus > 0 ? (uint32_t)focus : declare_camera(recorder, (RetakeCamera){name});
}

RetakeStatus retake_declare_camera(RetakeRecorder *recorder, const RetakeCamera *camera) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    RetakeCamera wanted = camera ? *camera : (RetakeCamera){0};
    wanted.name = name_or_main(wanted.name);
    return rt_recorder_outcome(
        recorder, (rt_names_find(&recorder->names[KIND_FOCUS], wanted.name) < 0 ||
                   rt_fail(&recorder->latest, "the camera \"%s\" was already declared, or used",
                           wanted.name)) &&
                      declare_camera(recorder, wanted));
}

RetakeStatus retake_record_trauma(RetakeRecorder *recorder, const char *camera, double amount) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    camera = name_or_main(camera);
    uint32_t focus = camera_named(recorder, camera);
    if (!focus || !rt_recorder_check(recorder, &amount, 1, "trauma", camera) ||
        !(amount >= 0 || rt_fail(&recorder->latest, "the trauma of \"%s\" at %g s is negative",
                                 camera, recorder->batch.time)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    const double values[] = {amount, recorder->known.items[focus].camera.decay};
    return rt_recorder_outcome(
        recorder, rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_TRAUMA, camera),
                                     TRAUMA_AMOUNT, FLAG_GIVEN(TRAUMA_AMOUNT), values, 2));
}

static bool record_view(RetakeRecorder *recorder, const char *camera, View view, uint32_t flags) {
    if (!camera_named(recorder, camera) ||
        !rt_recorder_check_pose(recorder, view.position, view.rotation, camera))
        return false;
    if (!(view.fov_degrees >= 0.01 && view.fov_degrees <= 179))
        return rt_fail(&recorder->latest,
                       "the field of view of \"%s\" at %g s is %g, not from 0.01 to 179 degrees",
                       camera, recorder->batch.time, view.fov_degrees);
    if (!(flags & RETAKE_KIT_AXES))
        view = retake_view_from_axes(recorder->axes, view);
    double values[8] = {[7] = view.fov_degrees};
    vec_store(view.position, values);
    quat_store(view.rotation, values + 3);
    uint32_t track =
        rt_recorder_named(recorder, flags & RETAKE_SHAKEN ? KIND_SHAKEN : KIND_CAMERA, camera);
    unsigned given = FLAG_GIVEN(POSE_POS) | FLAG_GIVEN(POSE_ROT) | FLAG_GIVEN(CAMERA_FOV);
    return rt_recorder_values(recorder, track, POSE_POS,
                              given | (flags & RETAKE_CUT ? FLAG_TELEPORT : 0), values, 8);
}

RetakeStatus retake_record_camera(RetakeRecorder *recorder, const char *camera, View view,
                                  uint32_t flags) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_outcome(recorder, record_view(recorder, name_or_main(camera), view, flags));
}

RetakeStatus retake_record_focus(RetakeRecorder *recorder, const char *camera, RetakeId subject,
                                 RetakeId target) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    uint32_t focus = camera_named(recorder, name_or_main(camera));
    if (!focus || (subject && !rt_recorder_entity(recorder, subject)) ||
        (target && !rt_recorder_entity(recorder, target)))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    Known *known = &recorder->known.items[focus];
    if (known->camera.subject == subject && known->camera.target == target)
        return RETAKE_OK;
    const double values[] = {subject ? (double)subject : -1, target ? (double)target : -1};
    if (!rt_recorder_values(recorder, focus, FOCUS_SUBJECT,
                            FLAG_GIVEN(FOCUS_SUBJECT) | FLAG_GIVEN(FOCUS_TARGET), values, 2))
        return rt_recorder_fail(recorder, RETAKE_DROPPED);
    known->camera.subject = subject;
    known->camera.target = target;
    return RETAKE_OK;
}

// Whether the step changed stance or person with no transition, which is a cut too.
static bool jumped(const Known *known, const RetakeRigState *state) {
    return known->camera.rig_pose != 0 && known->camera.rig_pose != state->pose &&
           state->ease == RETAKE_EASE_INSTANT;
}

static bool record_rig(RetakeRecorder *recorder, const char *camera, const RetakeRigInput *input,
                       const RetakeRigState *state) {
    Report *report = &recorder->latest;
    int focus = rt_names_find(&recorder->names[KIND_FOCUS], camera);
    if (focus < 0 || !recorder->known.items[focus].camera.rig)
        return rt_fail(
            report, "the camera \"%s\" has no rig; give it one with retake_declare_camera", camera);
    if (!input || !state || state->pose == 0)
        return rt_fail(report, "the rig of \"%s\" needs the input and the state of a step", camera);
    Known known = recorder->known.items[focus];
    if (known.camera.rig_tick == recorder->ticks_ended + 1 && !recorder->tick_refused)
        return rt_fail(report, "the rig of \"%s\" was already recorded at %g s", camera,
                       recorder->batch.time);
    double row[RIG_WIDTH] = {0}, inputs[RIG_INPUTS];
    rt_rig_store(input, state, row, inputs);
    View view = retake_rig_view(known.camera.rig, state);
    bool cut = input->cut || jumped(&known, state);
    bool recorded = rt_recorder_check(recorder, inputs, RIG_INPUTS, "rig's input", camera) &&
                    rt_recorder_check(recorder, row, RIG_WIDTH, "rig's input or state", camera) &&
                    record_view(recorder, camera, view, RETAKE_KIT_AXES | (cut ? RETAKE_CUT : 0));
    for (RigInput i = 0; recorded && i < RIG_INPUTS; i++)
        recorded = rt_recorder_input_value(recorder, known.camera.rig_inputs[i], inputs[i]);
    if (!recorded)
        return false;
    recorder->known.items[focus].camera.rig_tick = recorder->ticks_ended + 1;
    recorder->known.items[focus].camera.rig_pose = state->pose;
    return rt_recorder_values(recorder, rt_recorder_named(recorder, KIND_RIG, camera), RIG_SECONDS,
                              FLAG_GIVEN(RIG_SECONDS) | (input->cut ? FLAG_TELEPORT : 0),
                              row + RIG_SECONDS, RIG_WIDTH - RIG_SECONDS);
}

RetakeStatus retake_record_rig(RetakeRecorder *recorder, const char *camera,
                               const RetakeRigInput *input, const RetakeRigState *state) {
    if (!is_recording(recorder))
        return RETAKE_STOPPED;
    return rt_recorder_outcome(recorder, record_rig(recorder, name_or_main(camera), input, state));
}
