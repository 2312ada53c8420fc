#include "camera/bullet.h"

static double angle_of(const BulletOrbit *orbit, double seconds) {
    double share = orbit->seconds > 0
                       ? fade_in(seconds, orbit->start, orbit->start + orbit->seconds)
                       : seconds >= orbit->start;
    return orbit->degrees * RADIANS_PER_DEGREE * share;
}

static View turned(View view, Vec3 pivot, double angle) {
    if (angle == 0)
        return view;
    Quat turn = yaw_turn(angle);
    return (View){vec_add(pivot, quat_rotate(turn, vec_sub(view.position, pivot))),
                  quat_mul(turn, view.rotation), view.fov_degrees};
}

double bullet_angle(const Crew *crew, Cue cue) {
    double angle = 0;
    EACH (orbit, crew->clip->pace.orbits)
        angle += angle_of(orbit, cue.seconds);
    return angle;
}

View bullet_turn(const Crew *crew, Cue cue, Vec3 subject, View view) {
    return turned(view, subject, bullet_angle(crew, cue));
}

View bullet_carry(const Crew *crew, Cue cue, View view) {
    // A stop may lie in another spell, where nothing can be smoothed.
    EACH (orbit, crew->clip->pace.orbits) {
        if (cue.seconds >= orbit->start)
            view = turned(view, mark_exactly(crew->focus, moment_at(orbit->world_time)),
                          angle_of(orbit, cue.seconds));
    }
    return view;
}
