#include "camera/lens_controller.h"

#include "shot/subject.h"

static const double SENSOR_HEIGHT = 0.024; // metres, as on 35 mm film
static const double USUAL_DEPTH = 10;      // for a camera that is about nothing

// The near plane is no further than the larger of these shares of the subject's size and distance.
static const double NEAR_IN_SIZES = 1.0 / 30, NEAR_IN_DISTANCES = 1.0 / 50;
// No lens focuses much nearer than this many focal lengths. For a nearer subject the camera
// shrinks.
static const double CLOSEST_FOCUS = 5;

// A change to a mark or, without one, to a distance.
typedef struct {
    double at, ease;
    TrackedPoint *mark;
    double metres;
} Rack;

struct LensController {
    const CameraContext *crew;
    Rack *racks; // in order of time
    size_t count;
    double size; // of what is filmed; 0 if that is unknown
};

static bool add_rack(LensController *focuser, CameraContext *crew, FocusPull pull,
                     const char *key) {
    Rack rack = {pull.start_seconds, pull.ease_seconds, .metres = pull.focus.distance_metres};
    if (rack.metres <= 0) {
        rack.mark = !pull.focus.target.is_set && crew->focus
                        ? crew->focus
                        : crew_aim(crew, pull.focus.target, key);
        if (!rack.mark)
            return false;
    }
    size_t at = focuser->count++;
    for (; at > 0 && focuser->racks[at - 1].at > rack.at; at--)
        focuser->racks[at] = focuser->racks[at - 1];
    focuser->racks[at] = rack;
    return true;
}

LensController *focuser_create(CameraContext *crew) {
    const LensSettings *lens = &crew->clip->settings.lens;
    size_t pulls = setting_list_count(lens->focus_pulls);
    LensController *focuser = POOL_NEW(&crew->pool, 1, LensController);
    *focuser = (LensController){crew, POOL_NEW(&crew->pool, pulls + 1, Rack),
                                .size = crew->focus && crew->focus->body > 0
                                            ? mark_size(crew->focus)
                                            : subject_largest_size(crew->clip)};
    if (lens->f_stop <= 0) {
        if (crew->announces &&
            (pulls || lens->focus.target.is_set || lens->focus.distance_metres > 0))
            rt_warn(crew->report,
                    "lens: all is sharp whatever the focus, since there is no f_stop");
        return focuser;
    }
    bool valid = add_rack(focuser, crew, (FocusPull){-1, 0, lens->focus}, "focus");
    for (size_t i = 0; valid && i < pulls; i++) {
        FocusPull pull = {0};
        setting_list_read_item(lens->focus_pulls, i, &pull);
        valid = add_rack(focuser, crew, pull, "focus") || rt_fail_in(crew->report, "pulls[%zu]", i);
    }
    return valid || rt_fail_in(crew->report, "lens") ? focuser : NULL;
}

static double near_plane_for(const LensController *focuser, View view, Vec3 focus) {
    if (focuser->size == 0)
        return DEFAULT_NEAR_PLANE;
    return fmin(DEFAULT_NEAR_PLANE, fmax(NEAR_IN_SIZES * focuser->size,
                                         NEAR_IN_DISTANCES * vec_distance(view.position, focus)));
}

// What is beside or behind the camera counts as a quarter as far as it is, so focus never jumps.
static double depth_of(View view, Vec3 point, double near_plane) {
    Vec3 seen = view_to_eye_space(view, point);
    return fmax(fmax(-seen.z, vec_length(seen) / 4), 2.5 * near_plane);
}

// A focus ring turns evenly in 1 / distance.
static double nearness_at(const LensController *focuser, CameraTime cue, View view,
                          double near_plane) {
    double nearness = 0;
    for (size_t i = 0; i < focuser->count; i++) {
        const Rack *rack = &focuser->racks[i];
        double share = i == 0           ? 1
                       : rack->ease > 0 ? smooth_ramp(cue.seconds, rack->at, rack->at + rack->ease)
                                        : cue.seconds >= rack->at;
        double depth =
            rack->mark ? depth_of(view, mark_at(rack->mark, cue.moment), near_plane) : rack->metres;
        nearness += (1 / depth - nearness) * share;
    }
    return nearness;
}

static double ortho_height(const CameraContext *crew, CameraTime cue) {
    const RecordedCamera *recorded = &crew->recorded;
    if (!isnan(crew->settings.ortho_height) || crew->settings.type != CAMERA_GAME)
        return number_or(crew->settings.ortho_height, 0);
    return rt_sample_ortho_height(crew->scene->take,
                                  recorded->unshaken_track >= 0 ? recorded->unshaken_track
                                                                : recorded->shaken_track,
                                  cue.moment);
}

Optics focuser_optics(const LensController *focuser, CameraTime cue, View view, Vec3 focus) {
    const CameraContext *crew = focuser->crew;
    ProjectionMode projection = crew->settings.projection;
    double half_gate = fov_tangents(view.fov_degrees, 1).y, height = ortho_height(crew, cue);
    double near_plane = near_plane_for(focuser, view, focus);
    Optics optics = {projection == PROJECTION_AUTO ? height > 0
                                                   : projection == PROJECTION_ORTHOGRAPHIC,
                     height > 0    ? height / 2 / half_gate
                     : crew->focus ? depth_of(view, focus, near_plane)
                                   : USUAL_DEPTH,
                     .near_plane = near_plane};
    if (focuser->count) {
        optics.inverse_focus_distance = nearness_at(focuser, cue, view, near_plane);
        double focal_length = fmin(SENSOR_HEIGHT / 2 / half_gate,
                                   1 / (CLOSEST_FOCUS * optics.inverse_focus_distance));
        optics.aperture_radius = focal_length / crew->clip->settings.lens.f_stop / 2;
    }
    return optics;
}

static double between(double a, double b, double weight) {
    return a + (b - a) * weight;
}

// A pinhole has no focus of its own.
Optics optics_mix(Optics a, Optics b, double weight) {
    return (Optics){
        between(a.ortho_blend, b.ortho_blend, weight),
        between(a.ortho_depth, b.ortho_depth, weight),
        between(a.aperture_radius, b.aperture_radius, weight),
        between(a.aperture_radius > 0 ? a.inverse_focus_distance : b.inverse_focus_distance,
                b.aperture_radius > 0 ? b.inverse_focus_distance : a.inverse_focus_distance,
                weight),
        {between(a.shift.x, b.shift.x, weight), between(a.shift.y, b.shift.y, weight)},
        between(a.near_plane, b.near_plane, weight)};
}
