#include "camera/bullet_time.h"

static double angle_of(const BulletTimeOrbit *orbit, double seconds) {
    double share = orbit->duration_seconds > 0
                       ? smooth_ramp(seconds, orbit->start_seconds,
                                     orbit->start_seconds + orbit->duration_seconds)
                       : seconds >= orbit->start_seconds;
    return orbit->degrees * RADIANS_PER_DEGREE * share;
}

static View turned(View view, Vec3 pivot, double angle) {
    if (angle == 0)
        return view;
    Quat turn = yaw_rotation(angle);
    return (View){vec_add(pivot, quat_rotate(turn, vec_sub(view.position, pivot))),
                  quat_mul(turn, view.rotation), view.fov_degrees};
}

double bullet_angle(const CameraContext *crew, CameraTime cue) {
    double angle = 0;
    EACH (orbit, crew->clip->time_map.orbits)
        angle += angle_of(orbit, cue.seconds);
    return angle;
}

View bullet_turn(const CameraContext *crew, CameraTime cue, Vec3 subject, View view) {
    return turned(view, subject, bullet_angle(crew, cue));
}

View bullet_carry(const CameraContext *crew, CameraTime cue, View view) {
    // A stop may lie in another spell, where nothing can be smoothed.
    EACH (orbit, crew->clip->time_map.orbits) {
        if (cue.seconds >= orbit->start_seconds)
            view = turned(view, mark_exactly(crew->focus, sample_time_at(orbit->world_time)),
                          angle_of(orbit, cue.seconds));
    }
    return view;
}
