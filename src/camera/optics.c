#include "camera/optics.h"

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
    Mark *mark;
    double metres;
} Rack;

struct Focuser {
    const Crew *crew;
    Rack *racks; // in order of time
    size_t count;
    double size; // of what is filmed; 0 if that is unknown
};

static bool add_rack(Focuser *focuser, Crew *crew, FocusPull pull, const char *key) {
    Rack rack = {pull.at, pull.ease, .metres = pull.focus.metres};
    if (rack.metres <= 0) {
        rack.mark = !pull.focus.aim.given && crew->focus ? crew->focus
                                                         : crew_aim(crew, pull.focus.aim, key);
        if (!rack.mark)
            return false;
    }
    size_t at = focuser->count++;
    for (; at > 0 && focuser->racks[at - 1].at > rack.at; at--)
        focuser->racks[at] = focuser->racks[at - 1];
    focuser->racks[at] = rack;
    return true;
}

Focuser *focuser_create(Crew *crew) {
    const LensSettings *lens = &crew->clip->settings.lens;
    size_t pulls = rt_list_size(lens->pulls);
    Focuser *focuser = POOL_NEW(&crew->pool, 1, Focuser);
    *focuser =
        (Focuser){crew, POOL_NEW(&crew->pool, pulls + 1, Rack),
                  .size = crew->focus && crew->focus->body > 0 ? mark_size(crew->focus)
                                                               : subject_largest_size(crew->clip)};
    if (lens->f_stop <= 0) {
        if (crew->announces && (pulls || lens->focus.aim.given || lens->focus.metres > 0))
            rt_warn(crew->report,
                    "lens: all is sharp whatever the focus, since there is no f_stop");
        return focuser;
    }
    bool valid = add_rack(focuser, crew, (FocusPull){-1, 0, lens->focus}, "focus");
    for (size_t i = 0; valid && i < pulls; i++) {
        FocusPull pull = {0};
        rt_list_item(lens->pulls, i, &pull);
        valid = add_rack(focuser, crew, pull, "focus") || rt_fail_in(crew->report, "pulls[%zu]", i);
    }
    return valid || rt_fail_in(crew->report, "lens") ? focuser : NULL;
}

static double near_plane_for(const Focuser *focuser, View view, Vec3 focus) {
    if (focuser->size == 0)
        return NEAR_PLANE;
    return fmin(NEAR_PLANE, fmax(NEAR_IN_SIZES * focuser->size,
                                 NEAR_IN_DISTANCES * vec_distance(view.position, focus)));
}

// What is beside or behind the camera counts as a quarter as far as it is, so focus never jumps.
static double depth_of(View view, Vec3 point, double near_plane) {
    Vec3 seen = seen_from(view, point);
    return fmax(fmax(-seen.z, vec_length(seen) / 4), 2.5 * near_plane);
}

// A focus ring turns evenly in 1 / distance.
static double nearness_at(const Focuser *focuser, Cue cue, View view, double near_plane) {
    double nearness = 0;
    for (size_t i = 0; i < focuser->count; i++) {
        const Rack *rack = &focuser->racks[i];
        double share = i == 0           ? 1
                       : rack->ease > 0 ? fade_in(cue.seconds, rack->at, rack->at + rack->ease)
                                        : cue.seconds >= rack->at;
        double depth =
            rack->mark ? depth_of(view, mark_at(rack->mark, cue.moment), near_plane) : rack->metres;
        nearness += (1 / depth - nearness) * share;
    }
    return nearness;
}

static double ortho_height(const Crew *crew, Cue cue) {
    const RecordedCamera *recorded = &crew->recorded;
    if (!isnan(crew->settings.ortho_height) || crew->settings.type != CAMERA_GAME)
        return given_or(crew->settings.ortho_height, 0);
    return rt_sample_ortho_height(crew->scene->take,
                                  recorded->unshaken >= 0 ? recorded->unshaken : recorded->shaken,
                                  cue.moment);
}

Optics focuser_optics(const Focuser *focuser, Cue cue, View view, Vec3 focus) {
    const Crew *crew = focuser->crew;
    Projection projection = crew->settings.projection;
    double half_gate = gate_of(view.fov_degrees, 1).y, height = ortho_height(crew, cue);
    double near_plane = near_plane_for(focuser, view, focus);
    Optics optics = {projection == PROJECTION_AUTO ? height > 0
                                                   : projection == PROJECTION_ORTHOGRAPHIC,
                     height > 0    ? height / 2 / half_gate
                     : crew->focus ? depth_of(view, focus, near_plane)
                                   : USUAL_DEPTH,
                     .near_plane = near_plane};
    if (focuser->count) {
        optics.nearness = nearness_at(focuser, cue, view, near_plane);
        double focal_length =
            fmin(SENSOR_HEIGHT / 2 / half_gate, 1 / (CLOSEST_FOCUS * optics.nearness));
        optics.aperture = focal_length / crew->clip->settings.lens.f_stop / 2;
    }
    return optics;
}

static double between(double a, double b, double weight) {
    return a + (b - a) * weight;
}

// A pinhole has no focus of its own.
Optics optics_mix(Optics a, Optics b, double weight) {
    return (Optics){between(a.flatness, b.flatness, weight),
                    between(a.flat_depth, b.flat_depth, weight),
                    between(a.aperture, b.aperture, weight),
                    between(a.aperture > 0 ? a.nearness : b.nearness,
                            b.aperture > 0 ? b.nearness : a.nearness, weight),
                    {between(a.shift.x, b.shift.x, weight), between(a.shift.y, b.shift.y, weight)},
                    between(a.near_plane, b.near_plane, weight)};
}
