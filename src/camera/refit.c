#include "camera/refit.h"

double refit_fov(double fov_degrees, double aspect) {
    return fov_for(gate_of(fov_degrees, 1).y * pow(FRAMED_ASPECT / aspect, 0.4));
}

View refit_view(View view, double aspect, Vec3 subject, double subject_size) {
    Gate was = gate_of(view.fov_degrees, FRAMED_ASPECT);
    view.fov_degrees = refit_fov(view.fov_degrees, aspect);
    Vec3 seen = seen_from(view, subject);
    Spot spot = spot_of(seen, was);
    // Not for a subject that is out of the picture, or whose own eyes these are.
    double heed = (1 - fade_in(fmax(fabs(spot.x), fabs(spot.y)), 1, 2)) *
                  fade_in(-seen.z, 0.3 * subject_size, 0.6 * subject_size);
    double pan = atan(spot.x * gate_of(view.fov_degrees, aspect).x) - atan(spot.x * was.x);
    view.rotation =
        lean_like(quat_mul(view.rotation, yaw_turn(heed * pan)), up_seen(view.rotation));
    return view;
}
