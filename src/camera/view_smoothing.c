#include "camera/view_smoothing.h"

#include "camera/curve_filters.h"

// Averaged rotations lean a little, so the horizon is averaged too, and put back.
enum { ROTATION, POSITION = 4, FOV = 7, UP, WIDTH = 11 };

typedef struct {
    CameraContext *crew;
    CameraController rough;
    BakedCurve *views;
} Steady;

static View rough_view(const Steady *steady, double time) {
    return steady->rough.view(steady->rough.self, crew_cue_at_world(steady->crew, time));
}

static Vec3 rough_position(void *steady, double time) {
    return rough_view(steady, time).position;
}

static void sample_view(void *user, double time, double *point) {
    const Steady *steady = user;
    Segment *spell = &steady->crew->spell;
    View view = rough_view(steady, time);
    if (spell_time(spell, time) != time)
        view.position = spell_extrapolate(spell, time, rough_position, user);
    quat_store(view.rotation, point + ROTATION);
    vec_store(view.position, point + POSITION);
    vec_store(world_up_in_eye_space(view.rotation), point + UP);
    point[FOV] = view.fov_degrees;
}

static View steady_view(void *self, CameraTime cue) {
    double point[GRID_MAX_WIDTH];
    grid_sample(((Steady *)self)->views, cue.moment.time, point);
    return (View){
        vec_load(point + POSITION),
        match_horizon_roll(quat_normalize(quat_load(point + ROTATION)), vec_load(point + UP)),
        point[FOV]};
}

void steady_wrap(CameraContext *crew, CameraController *hands) {
    double seconds = crew->settings.smoothing_seconds;
    if (seconds == 0)
        return;
    Steady *steady = POOL_NEW(&crew->pool, 1, Steady);
    BakedCurveParams plan = {seconds > 0.5 ? 60 : 120, WIDTH,          .has_rotation = true,
                             .spell = &crew->spell,    .user = steady, .sample = sample_view};
    *steady =
        (Steady){crew, *hands, filter_smooth(&crew->pool, grid_create(&crew->pool, plan), seconds)};
    *hands = (CameraController){steady, steady_view};
}
