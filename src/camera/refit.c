#include "camera/refit.h"

double refit_fov(double fov_degrees, double aspect) {
    return fov_from_tangent(fov_tangents(fov_degrees, 1).y * pow(REFERENCE_ASPECT / aspect, 0.4));
}

View refit_view(View view, double aspect, Vec3 subject, double subject_size) {
    FovTangents was = fov_tangents(view.fov_degrees, REFERENCE_ASPECT);
    view.fov_degrees = refit_fov(view.fov_degrees, aspect);
    Vec3 seen = view_to_eye_space(view, subject);
    NdcPoint spot = ndc_from_eye_point(seen, was);
    // Not for a subject that is out of the picture, or whose own eyes these are.
    double heed = (1 - smooth_ramp(fmax(fabs(spot.x), fabs(spot.y)), 1, 2)) *
                  smooth_ramp(-seen.z, 0.3 * subject_size, 0.6 * subject_size);
    double pan = atan(spot.x * fov_tangents(view.fov_degrees, aspect).x) - atan(spot.x * was.x);
    view.rotation = match_horizon_roll(quat_mul(view.rotation, yaw_rotation(heed * pan)),
                                       world_up_in_eye_space(view.rotation));
    return view;
}
