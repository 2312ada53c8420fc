// A camera on a tripod, which may pan and zoom to keep its focus framed.
#include "camera/bullet_time.h"
#include "camera/controller.h"

// A setting that the shot leaves out is NAN. With no rotation given, the camera aims at its focus.
static bool pans(const CameraSettings *settings) {
    return isnan(settings->rotation.x);
}

static bool zooms(const CameraSettings *settings) {
    return !isnan(settings->coverage);
}

static View evaluate(void *state, CameraTime time) {
    const CameraContext *context = state;
    const CameraSettings *settings = &context->settings;
    View view = {.position = settings->position,
                 .rotation = pans(settings) ? QUAT_IDENTITY : quat_normalize(settings->rotation),
                 .fov_degrees = context->fov_degrees};
    view = bullet_time_orbit_in_world(context, time, view);
    if (!pans(settings) && !zooms(settings))
        return view;

    const Vec3 to_focus =
        vec_sub(tracked_point_position(context->focus, time.world), view.position);
    if (zooms(settings)) {
        const double half_height =
            half_height_for_coverage(context->focus->extent, settings->coverage, context->aspect);
        view.fov_degrees = fov_to_fit(half_height, vec_length(to_focus));
    }
    if (pans(settings)) {
        const NdcPoint focus_ndc = ndc_from_setting(settings->screen_position, (NdcPoint){0});
        const FovTangents tangents = fov_tangents(view.fov_degrees, context->aspect);
        view.rotation = aim_rotation(to_focus, ndc_to_ray(focus_ndc, tangents));
    }
    return view;
}

bool fixed_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    if (isnan(settings->position.x))
        return rt_fail(context->report, "a fixed camera needs a pos");
    if ((pans(settings) || zooms(settings)) && !context_focus_on_look_at(context))
        return false;
    *controller = (CameraController){
        .state = context, .evaluate = evaluate, .applies_bullet_time_orbits = true};
    return true;
}
