// A camera on a tripod, which may pan and zoom.
#include "camera/bullet_time.h"

static View fixed_view(void *self, CameraTime cue) {
    const CameraContext *crew = self;
    const CameraSettings *settings = &crew->settings;
    bool pans = isnan(settings->rotation.x), zooms = !isnan(settings->coverage);
    View view = {settings->position, pans ? QUAT_IDENTITY : quat_normalize(settings->rotation),
                 crew->fov};
    view = bullet_carry(crew, cue, view);
    if (!pans && !zooms)
        return view;
    Vec3 direction = vec_sub(mark_at(crew->focus, cue.moment), view.position);
    if (zooms)
        view.fov_degrees = fov_to_fit(
            mark_half_height(crew->focus, settings->coverage, crew->aspect), vec_length(direction));
    if (pans)
        view.rotation = aim_rotation(
            direction, ndc_to_ray(ndc_from_setting(settings->screen_position, (NdcPoint){0}),
                                  fov_tangents(view.fov_degrees, crew->aspect)));
    return view;
}

bool fixed_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    if (isnan(settings->position.x))
        return rt_fail(crew->report, "a fixed camera needs a pos");
    *hands = (CameraController){crew, fixed_view, .carries_itself = true};
    if (!isnan(settings->rotation.x) && isnan(settings->coverage))
        return true;
    crew->focus = crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"));
    return crew->focus != NULL;
}
