// Damping has memory, and a frame may not. So the damped pose at each point of a fixed grid of
// world times is worked out from a bounded stretch of the past, and a spline joins the points.
#include "camera/follow.h"

#include "feel/portable.h"

static const double GRID_RATE = 120;
static const double HALF_LIVES_REMEMBERED = 14; // what is forgotten is 1/16384 of the lag
static const double MAX_SLOPE = 35 * PI / 180;  // the camera keeps to the road, but not to a loop
static const double TRAVEL_SECONDS = 0.5;       // over which the direction of travel is taken

typedef struct {
    Vec3 centre;
    double yaw, slope; // radians
} Target;

typedef struct {
    double point, anchor;
    Target target;
} Remembered;

struct Follow {
    const Scene *scene;
    int body;
    CameraSettings settings;
    Vec3 centre; // in the subject's space
    Vec3 start;  // where the subject first is
    Remembered *memory;
    size_t memory_size;
};

static int points_remembered(double half_life) {
    return (int)ceil(half_life * HALF_LIVES_REMEMBERED * GRID_RATE);
}

Follow *follow_create(const Scene *scene, int body, const CameraSettings *settings) {
    Follow *follow = rt_alloc(1, sizeof *follow);
    Moment start = moment_at(rt_take_start(scene->take));
    Box bounds = scene_bounds(scene, body);
    Affine world = scene_place(scene, body, start).world;
    double size = vec_length(affine_vector(&world, box_size(bounds)));
    if (size == 0)
        size = 2;
    *follow = (Follow){scene, body, *settings, box_centre(bounds), world.origin};
    if (isnan(settings->distance))
        follow->settings.distance = 1.35 * size;
    if (isnan(settings->height))
        follow->settings.height = follow->settings.distance / 4;
    if (settings->heading == HEADING_AUTO) {
        // A ball's facing says nothing of where it is going.
        bool rolls = rt_sample_entity(scene->take, scene->bodies.items[body].track, start).spins;
        follow->settings.heading = rolls ? HEADING_TRAVEL : HEADING_FACING;
    }
    follow->memory_size =
        (size_t)points_remembered(fmax(settings->half_life, settings->turn_half_life)) + 64;
    follow->memory = rt_alloc(follow->memory_size, sizeof *follow->memory);
    for (size_t i = 0; i < follow->memory_size; i++)
        follow->memory[i].point = NAN;
    return follow;
}

void follow_destroy(Follow *follow) {
    if (follow)
        free(follow->memory);
    free(follow);
}

// Level. A subject at rest keeps the direction in which it came.
static Vec3 travel_at(const Follow *follow, Moment moment) {
    const Vec3 level = {1, 0, 1};
    moment.time += TRAVEL_SECONDS / 2;
    Vec3 later = scene_place(follow->scene, follow->body, moment).world.origin;
    for (int doubling = 0; doubling < 5; doubling++) {
        Moment earlier = {moment.time - ldexp(TRAVEL_SECONDS, doubling), moment.anchor};
        Vec3 from = scene_place(follow->scene, follow->body, earlier).world.origin;
        Vec3 travel = vec_times(vec_sub(later, from), level);
        if (vec_length(travel) > 0.01 * follow->settings.distance)
            return travel;
    }
    return vec_times(vec_sub(later, follow->start), level);
}

static Target target_at(const Follow *follow, Moment moment) {
    Affine world = scene_place(follow->scene, follow->body, moment).world;
    Target target = {.centre = affine_point(&world, follow->centre)};
    Vec3 ahead = world.z;
    if (follow->settings.heading == HEADING_WORLD)
        return target;
    if (follow->settings.heading == HEADING_TRAVEL)
        ahead = travel_at(follow, moment);
    target.yaw = atan2(ahead.x, ahead.z);
    target.slope = clamp(atan2(ahead.y, hypot(ahead.x, ahead.z)), -MAX_SLOPE, MAX_SLOPE);
    return target;
}

static Target target_on_grid(Follow *follow, double point, double anchor) {
    int64_t size = (int64_t)follow->memory_size;
    Remembered *slot = &follow->memory[((int64_t)point % size + size) % size];
    if (slot->point != point || slot->anchor != anchor)
        *slot = (Remembered){point, anchor, target_at(follow, (Moment){point / GRID_RATE, anchor})};
    return slot->target;
}

static double kept_per_step(double half_life) {
    return half_life > 0 ? rt_exp2(-1 / (GRID_RATE * half_life)) : 0;
}

// Tracks the lag behind the target, so that a heading can wind past a half turn.
static Target damped_on_grid(Follow *follow, double point, double anchor) {
    const CameraSettings *settings = &follow->settings;
    double kept = kept_per_step(settings->half_life);
    double turn_kept = kept_per_step(settings->turn_half_life);
    int steps = points_remembered(fmax(settings->half_life, settings->turn_half_life));
    Target lag = {0}, last = target_on_grid(follow, point - steps, anchor);
    while (steps-- > 0) {
        Target now = target_on_grid(follow, point - steps, anchor);
        lag.centre = vec_scale(vec_add(lag.centre, vec_sub(last.centre, now.centre)), kept);
        lag.yaw = (lag.yaw + remainder(last.yaw - now.yaw, 2 * PI)) * turn_kept;
        lag.slope = (lag.slope + last.slope - now.slope) * turn_kept;
        last = now;
    }
    return (Target){vec_add(last.centre, lag.centre), last.yaw + lag.yaw, last.slope + lag.slope};
}

static Target damped_at(Follow *follow, Moment moment) {
    double place = moment.time * GRID_RATE, point = floor(place), u = place - point, v = 1 - u;
    // A cubic B-spline, so that even the camera's acceleration is continuous.
    const double weights[4] = {v * v * v / 6, (4 + u * u * (3 * u - 6)) / 6,
                               (4 + v * v * (3 * v - 6)) / 6, u * u * u / 6};
    Target first = damped_on_grid(follow, point - 1, moment.anchor), sum = first;
    for (int i = 1; i < 4; i++) {
        Target next = damped_on_grid(follow, point - 1 + i, moment.anchor);
        sum.centre = vec_add(sum.centre, vec_scale(vec_sub(next.centre, first.centre), weights[i]));
        sum.yaw += remainder(next.yaw - first.yaw, 2 * PI) * weights[i];
        sum.slope += (next.slope - first.slope) * weights[i];
    }
    return sum;
}

View follow_view(Follow *follow, Moment moment) {
    const CameraSettings *settings = &follow->settings;
    Target exact = target_at(follow, moment), damped = damped_at(follow, moment);
    if (settings->half_life == 0)
        damped.centre = exact.centre;
    if (settings->turn_half_life == 0)
        damped = (Target){damped.centre, exact.yaw, exact.slope};
    Quat heading = quat_mul(rt_quat_from_turn((Vec3){0, damped.yaw, 0}),
                            rt_quat_from_turn((Vec3){-damped.slope, 0, 0}));
    Vec3 arm = quat_rotate(heading, (Vec3){0, settings->height, -settings->distance});
    Vec3 position = vec_add(damped.centre, arm);
    return (View){position, rt_quat_look(vec_sub(exact.centre, position))};
}
