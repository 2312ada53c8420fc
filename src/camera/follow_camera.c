// Cameras on an arm from their subject: `follow`, and `orbit`, whose arm turns on the film's clock.
#include "camera/group_framing.h"

static const double USUAL_SIZES = 1.35; // from the subject to the camera

typedef struct {
    CameraContext *crew;
    Follower *trail;
    GroupFraming *foci; // or NULL
    Vec3 arm;           // in the trail's axes
    FovTangents gate;
    double most_gain; // the share of the arm that the lag may use up
} Follow;

static double orbit_angle(const CameraContext *crew, double seconds) {
    const CameraSettings *settings = &crew->settings;
    double length = crew->clip->time_map.length_seconds;
    double share = settings->is_eased ? smooth_ramp(seconds, 0, length) : seconds / length;
    return number_or(settings->orbit_degrees, settings->spin_degrees_per_second * length) *
           RADIANS_PER_DEGREE * share;
}

// A subject that passed under the camera would spin it round. So the lag is not let use up the arm,
// and a camera that looks straight down aims where it stands.
static FollowerPose kept_ahead(FollowerPose trailing, Vec3 arm, double most_gain) {
    const Vec3 level = {1, 0, 1};
    double room = hypot(arm.x, arm.z);
    double steep =
        smooth_ramp(atan2(fabs(arm.y), room), 65 * RADIANS_PER_DEGREE, 80 * RADIANS_PER_DEGREE);
    trailing.aim = vec_add(
        trailing.aim,
        vec_scale(vec_mul_components(vec_sub(trailing.centre, trailing.aim), level), steep));
    Vec3 back = vec_normalize(vec_mul_components(arm, level));
    double gain = fmax(0, vec_dot(vec_sub(trailing.aim, trailing.centre), back));
    trailing.centre = vec_add(
        trailing.centre,
        vec_scale(back, gain - soft_limit(gain, most_gain * room * 4 / 9, most_gain * room)));
    return trailing;
}

static View follow_view(void *self, CameraTime cue) {
    const Follow *follow = self;
    const CameraContext *crew = follow->crew;
    const CameraSettings *settings = &crew->settings;
    double time = cue.moment.time;
    FollowerPose trailing = trail_at(follow->trail, cue.moment);
    Vec3 arm = follow->arm, shift = {0};
    if (settings->type == CAMERA_ORBIT)
        arm = quat_rotate(yaw_rotation(orbit_angle(crew, cue.seconds)), arm);
    if (follow->foci) {
        shift = foci_shift(follow->foci, time);
        arm = vec_scale(arm, foci_stretch(follow->foci, time));
    }
    NdcPoint spot = ndc_from_setting(settings->screen_position, (NdcPoint){0});
    if (settings->lead > 0)
        spot.x -= 2 * settings->lead * trail_drift(follow->trail, time);
    arm = quat_rotate(trail_axes(&trailing), arm);
    trailing = kept_ahead(trailing, arm, follow->most_gain);
    Vec3 unshifted = vec_add(trailing.centre, arm);
    View view = {vec_add(unshifted, shift),
                 aim_rotation(vec_sub(trailing.aim, unshifted), ndc_to_ray(spot, follow->gate)),
                 crew->fov};
    if (!follow->foci && vec_distance(trailing.aim, trailing.subject) == 0)
        return view;
    return view_keep_in_frame(
        view, follow->gate, trailing.subject,
        (NdcPoint){fabs(spot.x) + settings->dead_zone, fabs(spot.y) + settings->dead_zone});
}

static View follow_finish(void *self, CameraTime cue, View view) {
    return foci_hold_group(((Follow *)self)->foci, cue.moment, view);
}

bool follow_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    if (!(crew->focus = crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"))))
        return false;
    bool orbits = settings->type == CAMERA_ORBIT;
    double angle = settings->angle_degrees * RADIANS_PER_DEGREE,
           half_life = number_or(settings->half_life, 0.03);
    crew->arm = crew_arm(crew, USUAL_SIZES);
    crew->half_life = half_life;
    Follow *follow = POOL_NEW(&crew->pool, 1, Follow);
    *follow = (Follow){crew, .arm = quat_rotate(yaw_rotation(angle), crew->arm),
                       fov_tangents(crew->fov, crew->aspect)};
    // A chase camera with the default lag gains on its subject only while it swings round a loop.
    bool chases = !orbits && cos(angle) > 0.5 && isnan(settings->half_life);
    follow->most_gain = chases ? 0.1 : 0.45;
    double zone = settings->dead_zone * vec_length(follow->arm);
    bool lags_in_height = !isnan(settings->up_half_life) || !isnan(settings->down_half_life) ||
                          settings->jump_height > 0;
    follow->trail = trail_create(
        crew,
        (FollowerParams){
            crew->focus,
            orbits && settings->heading == HEADING_AUTO ? HEADING_WORLD : settings->heading,
            settings->turn_half_life,
            {half_life, number_or(settings->up_half_life, half_life),
             number_or(settings->down_half_life, half_life), settings->jump_height},
            angle,
            zone * follow->gate.x,
            zone * follow->gate.y,
            settings->recenter_half_life,
            .aim_lags_in_height = lags_in_height,
            .limited_axes = isnan(settings->half_life) ? (Vec3){1, !lags_in_height, 1} : (Vec3){0},
            .distance = fmax(vec_length(crew->arm), USUAL_SIZES * mark_size(crew->focus))});
    if (!orbits && !foci_create(&follow->foci, crew, follow->trail, follow->arm))
        return false;
    *hands = (CameraController){follow, follow_view, follow->foci ? follow_finish : NULL};
    return true;
}
