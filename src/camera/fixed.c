// A camera on a tripod, which may pan and zoom.
#include "camera/bullet.h"

static View fixed_view(void *self, Cue cue) {
    const Crew *crew = self;
    const CameraSettings *settings = &crew->settings;
    bool pans = isnan(settings->rot.x), zooms = !isnan(settings->coverage);
    View view = {settings->pos, pans ? QUAT_IDENTITY : quat_unit(settings->rot), crew->fov};
    view = bullet_carry(crew, cue, view);
    if (!pans && !zooms)
        return view;
    Vec3 direction = vec_sub(mark_at(crew->focus, cue.moment), view.position);
    if (zooms)
        view.fov_degrees = zoom_to(mark_half_height(crew->focus, settings->coverage, crew->aspect),
                                   vec_length(direction));
    if (pans)
        view.rotation = compose(direction, spot_ray(spot_or(settings->screen, (Spot){0}),
                                                    gate_of(view.fov_degrees, crew->aspect)));
    return view;
}

bool fixed_set_up(Crew *crew, Operator *hands) {
    const CameraSettings *settings = &crew->settings;
    if (isnan(settings->pos.x))
        return rt_fail(crew->report, "a fixed camera needs a pos");
    *hands = (Operator){crew, fixed_view, .carries_itself = true};
    if (!isnan(settings->rot.x) && isnan(settings->coverage))
        return true;
    crew->focus = crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"));
    return crew->focus != NULL;
}
