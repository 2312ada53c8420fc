// A camera that moves through keys. The route (route.h) places it; this turns and zooms it.
#include "camera/bullet_time.h"
#include "camera/follower.h"
#include "camera/path_spline.h"
#include "camera/unwrapped_rotation.h"

typedef struct {
    const TrackedPoint *aim; // or NULL, and then
    Quat rotation;
    double roll, fov;
    UnwrappedRotation winding; // of the yaw, on to the next key
} Key;

typedef struct {
    CameraContext *crew;
    PathSpline route;
    Key *keys;
    Follower *carrier;  // that the keys go with, or NULL
    bool turns_over;    // and so has no yaw to speak of
    double half_height; // of the picture at the focus, if the zoom holds that; or NAN
} KeyedPath;

// Where a key's position is, and what turns the keys' own rotations into the world's.
static View carry(const KeyedPath *path, CameraTime cue, Vec3 position) {
    View view = {position, QUAT_IDENTITY};
    if (!path->carrier)
        return bullet_carry(path->crew, cue, view);
    FollowerPose trailing = trail_at(path->carrier, cue.moment);
    view.rotation = yaw_rotation(trailing.yaw);
    view.position = vec_add(trailing.subject, quat_rotate(view.rotation, view.position));
    return view;
}

static View key_space(void *self, CameraTime cue) {
    return carry(self, cue, (Vec3){0});
}

static View place(const KeyedPath *path, CameraTime cue) {
    return carry(path, cue, path_spline_position(&path->route, cue.seconds));
}

// What a key asks for, from where the camera is now. So one that looks at an entity keeps to it.
static Quat rotation_for(const Key *key, View placed, SampleTime moment, Vec3 ray) {
    return key->aim ? aim_rotation(vec_sub(mark_at(key->aim, moment), placed.position), ray)
                    : quat_mul(placed.rotation, key->rotation);
}

// Yaw and tilt are mixed apart, which keeps a level camera level between its keys.
static Quat rotation_on(const KeyedPath *path, const PathSpan *leg, View placed, CameraTime cue,
                        Vec3 ray) {
    Quat tilts[4], rotation = QUAT_IDENTITY;
    double yaws[4];
    for (int i = 0; i < 4; i++) {
        const Key *key = &path->keys[leg->keys[i]], *before = &path->keys[leg->keys[i - (i > 0)]];
        if (i == 0 || !key->aim || key->aim != before->aim)
            rotation = rotation_for(key, placed, cue.moment, ray);
        yaws[i] = path->turns_over ? 0 : rotation_yaw(rotation);
        tilts[i] = rotation_without_yaw(rotation, yaws[i]);
        if (i > 0)
            yaws[i] = yaws[i - 1] + (key == before ? 0
                                                   : winding_unwind(&before->winding, cue.seconds,
                                                                    yaws[i] - yaws[i - 1]));
    }
    return quat_mul(yaw_rotation(rt_curve_interpolate_number(&leg->knots, yaws, leg->time)),
                    rt_curve_interpolate_rotation(&leg->knots, tilts, (Vec3[4]){{0}}, leg->time));
}

static View path_view(void *self, CameraTime cue) {
    const KeyedPath *path = self;
    const CameraContext *crew = path->crew;
    PathSpan leg = path->route.count > 1 ? route_leg(&path->route, cue.seconds)
                                         : (PathSpan){.knots.times = {0, 0, 1, 1}};
    double rolls[4], fovs[4];
    for (int i = 0; i < 4; i++) {
        rolls[i] = path->keys[leg.keys[i]].roll * RADIANS_PER_DEGREE;
        fovs[i] = path->keys[leg.keys[i]].fov;
    }
    View view = place(path, cue);
    view.fov_degrees =
        isnan(path->half_height)
            ? rt_curve_interpolate_number(&leg.knots, fovs, leg.time)
            : fov_to_fit(path->half_height,
                         vec_distance(view.position, mark_at(crew->focus, cue.moment)));
    Quat roll = rt_quat_from_rotation_vector(
        (Vec3){0, 0, rt_curve_interpolate_number(&leg.knots, rolls, leg.time)});
    Vec3 ray = ndc_to_ray(ndc_from_setting(crew->settings.screen_position, (NdcPoint){0}),
                          fov_tangents(view.fov_degrees, crew->aspect));
    view.rotation = quat_mul(rotation_on(path, &leg, view, cue, quat_rotate(roll, ray)), roll);
    return view;
}

// On the way from one thing to another, it keeps to neither.
static int path_aim(void *self, double seconds) {
    const KeyedPath *path = self;
    PathSpan leg = path->route.count > 1 ? route_leg(&path->route, seconds) : (PathSpan){0};
    const TrackedPoint *from = path->keys[leg.keys[1 + (leg.time >= leg.knots.times[2])]].aim,
                       *to = path->keys[leg.keys[2 - (leg.time <= leg.knots.times[1])]].aim;
    return from && to && from->body == to->body && from->body > 0 ? from->body : -1;
}

// What a key leaves out, it takes from the one before.
static bool read_key(KeyedPath *path, size_t number, const PathKey *given) {
    CameraContext *crew = path->crew;
    Key *key = &path->keys[number];
    Waypoint *point = &path->route.waypoints[number];
    if (number == 0 && isnan(given->position.x))
        return rt_fail(crew->report, "the first key needs a pos");
    *point = (Waypoint){given->clip_seconds,
                        isnan(given->position.x) ? point[-1].position : given->position};
    *key = number ? key[-1] : (Key){.fov = crew->fov};
    key->roll = number_or(given->roll_degrees, key->roll);
    key->fov = number_or(given->fov_degrees, key->fov);
    if (!isnan(given->rotation.x)) {
        key->aim = NULL;
        key->rotation = quat_normalize(given->rotation);
        path->turns_over |= is_upside_down(key->rotation);
    } else if (given->look_at.is_set || number == 0) {
        TrackedPoint *aim = crew_watch(
            crew, crew_aim(crew, given->look_at.is_set ? given->look_at : crew->settings.look_at,
                           "look_at"));
        crew->focus = crew->focus ? crew->focus : aim;
        key->aim = aim;
        return aim != NULL;
    }
    return true;
}

static bool time_key(KeyedPath *path, size_t number, double *latest) {
    double *time = &path->route.waypoints[number].clip_seconds,
           length = path->crew->clip->time_map.length_seconds;
    if (number == 0)
        *time = number_or(*time, 0);
    if (number > 0 && number + 1 == path->route.count && isnan(*time) &&
        (*time = length) <= *latest)
        return rt_fail(
            path->crew->report,
            "it needs an \"at\", as the clip ends at %g s, and an earlier key is at %g s", length,
            *latest);
    if (*time <= *latest)
        return rt_fail(path->crew->report, "at: %g s must be later than the key before, at %g s",
                       *time, *latest);
    *latest = number_or(*time, *latest);
    return true;
}

typedef struct {
    const KeyedPath *path;
    const Key *from;
} Turning;

static Quat yaw_between(void *user, double seconds) {
    const Turning *turning = user;
    CameraTime cue = crew_visit(turning->path->crew, seconds);
    View placed = place(turning->path, cue);
    const Vec3 ahead = {0, 0, -1};
    return yaw_rotation(rotation_yaw(rotation_for(turning->from + 1, placed, cue.moment, ahead)) -
                        rotation_yaw(rotation_for(turning->from, placed, cue.moment, ahead)));
}

// A leg's turn also bends the legs on each side of it.
static void follow_windings(KeyedPath *path) {
    const Waypoint *points = path->route.waypoints;
    size_t last = path->route.count - 1;
    for (size_t i = 0; i < last && !path->turns_over; i++) {
        Key *key = &path->keys[i];
        if (key->aim != key[1].aim)
            key->winding = winding_follow(
                &path->crew->pool,
                (UnwrapParams){yaw_between, &(Turning){path, key}, points[i - (i > 0)].clip_seconds,
                               points[i + 1 + (i + 1 < last)].clip_seconds,
                               points[i].clip_seconds});
    }
}

static bool set_zoom(KeyedPath *path) {
    CameraContext *crew = path->crew;
    const CameraSettings *settings = &crew->settings;
    bool holds_size = settings->has_dolly_zoom || !isnan(settings->coverage);
    if (!crew->focus && (holds_size || crew->clip->time_map.orbits.count) &&
        !(crew->focus = crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"))))
        return false;
    if (!isnan(settings->coverage)) {
        path->half_height = mark_half_height(crew->focus, settings->coverage, crew->aspect);
    } else if (settings->has_dolly_zoom) {
        CameraTime start = crew_visit(crew, 0);
        path->half_height = fov_tangents(path->keys[0].fov, 1).y *
                            fmax(1e-6, vec_distance(place(path, start).position,
                                                    mark_at(crew->focus, start.moment)));
    }
    return true;
}

bool path_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    size_t count = setting_list_count(settings->path_keys);
    if (!count)
        return rt_fail(crew->report, "a path camera needs keys");
    KeyedPath *path = POOL_NEW(&crew->pool, 1, KeyedPath);
    *path = (KeyedPath){crew,
                        {POOL_NEW(&crew->pool, count, Waypoint), count, settings->is_eased},
                        POOL_NEW(&crew->pool, count, Key),
                        .half_height = NAN};
    if (settings->relative_to) {
        TrackedPoint *carrier =
            crew_watch(crew, crew_entity(crew, settings->relative_to, "relative_to"));
        if (!carrier)
            return false;
        path->carrier =
            trail_create(crew, (FollowerParams){carrier, settings->heading,
                                                settings->turn_half_life, .keeps_axes = true});
    }
    double latest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        PathKey given = {0};
        setting_list_read_item(settings->path_keys, i, &given);
        if (!read_key(path, i, &given) || !time_key(path, i, &latest))
            return rt_fail_in(crew->report, "keys[%zu]", i);
    }
    if (path->route.waypoints->clip_seconds > crew->clip->time_map.length_seconds + 1e-3)
        rt_warn(crew->report,
                "a path starts at %g s, but its clip ends at %g s; a key's \"at\" is film "
                "seconds into the clip, not world time",
                path->route.waypoints->clip_seconds, crew->clip->time_map.length_seconds);
    route_lay(&path->route);
    if (!set_zoom(path))
        return false;
    follow_windings(path);
    *hands = (CameraController){path, path_view, .carries_itself = !path->carrier, &path->route,
                                key_space};
    for (size_t i = 0; i < count; i++)
        hands->aim = path->keys[i].aim && path->keys[i].aim->body > 0 ? path_aim : hands->aim;
    return true;
}
