// Widens and pans a view for a narrow picture.
#include "camera/refit.h"

// 0 would keep the vertical field of view, and 1 the horizontal one.
static const double WIDENING_EXPONENT = 0.4;

double refit_fov(double fov_degrees, double aspect) {
    const double widening = pow(REFERENCE_ASPECT / aspect, WIDENING_EXPONENT);
    return fov_from_tangent(fov_tangents(fov_degrees, 1).y * widening);
}

View refit_view(View view, double aspect, Vec3 subject_position, double subject_size) {
    const FovTangents old_tangents = fov_tangents(view.fov_degrees, REFERENCE_ASPECT);
    view.fov_degrees = refit_fov(view.fov_degrees, aspect);
    const FovTangents new_tangents = fov_tangents(view.fov_degrees, aspect);
    const Vec3 eye_point = view_to_eye_space(view, subject_position);
    const NdcPoint ndc = ndc_from_eye_point(eye_point, old_tangents);
    const double pan = atan(ndc.x * new_tangents.x) - atan(ndc.x * old_tangents.x);

    // The pan fades out for a subject that is off the screen, or that the camera is inside.
    const double on_screen_weight = 1 - smooth_ramp(fmax(fabs(ndc.x), fabs(ndc.y)), 1, 2);
    const double outside_weight = smooth_ramp(-eye_point.z, 0.3 * subject_size, 0.6 * subject_size);
    const Quat panned =
        quat_mul(view.rotation, yaw_rotation(on_screen_weight * outside_weight * pan));
    view.rotation = match_horizon_roll(panned, world_up_in_eye_space(view.rotation));
    return view;
}
