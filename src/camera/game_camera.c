// The camera that the game recorded or, if the shot changes its rig, would have recorded. The rig
// is the feel kit's player camera, which the game ran (retake/rig.h).
#include "camera/rig_camera.h"
#include "camera/view_smoothing.h"

static View evaluate(void *state, CameraTime time) {
    const CameraContext *context = state;
    View view =
        rt_sample_camera(context->scene->take, context_recorded_view_track(context), time.world);
    view.fov_degrees = number_or(context->settings.fov_degrees, view.fov_degrees);
    return view;
}

bool game_camera_init(CameraController *controller, CameraContext *context) {
    const int track = context_recorded_view_track(context);
    if (track < 0)
        return rt_fail(context->report,
                       "the replay holds no game camera; use a follow or fixed camera");
    const bool changes_rig = settings_is_given(&context->clip->settings, "camera.rig");
    if (changes_rig && !context_has_rig_ticks(context))
        return rt_fail(context->report,
                       "rig: the game recorded none to run again; for Retake's own, set "
                       "camera.type to third_person or first_person");
    const int body = context_named_subject(context);
    if (body >= 0)
        context->focus = tracked_point_create(&context->pool, &context->segment, context->scene,
                                              body, NO_SMOOTHING);
    segment_watch_track(&context->segment, track);
    if (changes_rig) // run the rig again, on the game's recorded ticks
        *controller = rig_camera_controller(context, true);
    else
        *controller = (CameraController){.state = context, .evaluate = evaluate};
    view_smoothing_wrap(controller, context);
    return true;
}
