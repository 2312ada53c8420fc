// Eases each bullet time's orbit over its duration, about a vertical axis.
#include "camera/bullet_time.h"

static double orbit_angle(const BulletTimeOrbit *orbit, double clip_seconds) {
    const double start = orbit->start_seconds;
    double progress = clip_seconds >= start ? 1 : 0;
    if (orbit->duration_seconds > 0)
        progress = smooth_ramp(clip_seconds, start, start + orbit->duration_seconds);
    return orbit->degrees * RADIANS_PER_DEGREE * progress;
}

static View yaw_about(View view, Vec3 pivot, double angle) {
    if (angle == 0)
        return view;
    const Quat yaw = yaw_rotation(angle);
    view.position = vec_add(pivot, quat_rotate(yaw, vec_sub(view.position, pivot)));
    view.rotation = quat_mul(yaw, view.rotation);
    return view;
}

double bullet_time_orbit_angle(const CameraContext *context, CameraTime time) {
    double angle = 0;
    EACH (orbit, context->clip->time_map.orbits)
        angle += orbit_angle(orbit, time.clip_seconds);
    return angle;
}

View bullet_time_orbit_subject(const CameraContext *context, CameraTime time, Vec3 subject_position,
                               View view) {
    return yaw_about(view, subject_position, bullet_time_orbit_angle(context, time));
}

View bullet_time_orbit_in_world(const CameraContext *context, CameraTime time, View view) {
    EACH (orbit, context->clip->time_map.orbits) {
        if (time.clip_seconds < orbit->start_seconds)
            continue;
        // The bullet time may lie in another segment, where there are no smoothed positions.
        const Vec3 pivot =
            tracked_point_unsmoothed_position(context->focus, sample_time_at(orbit->world_time));
        view = yaw_about(view, pivot, orbit_angle(orbit, time.clip_seconds));
    }
    return view;
}
