#include "shot/forward_axis.h"

enum { SAMPLES = 96 };
static const double STEP_SECONDS = 0.1;
static const double LEAST_SIZES = 2; // that it must travel, for its way to be evidence

// Backwards is a common convention. Sideways may be strafing, and so needs more evidence.
static const struct Axis {
    const char *name;
    Vec3 direction;
    double cosine; // travel is along the axis if the angle between them has at least this cosine
    double share;  // of the distance that must be
} AXES[] = {{"+Z", {0, 0, 1}, 0.5, 0.5}, {"-Z", {0, 0, -1}, 0.5, 0.75},
            {"+X", {1, 0, 0}, 0.8, 0.9}, {"-X", {-1, 0, 0}, 0.8, 0.9},
            {"+Y", {0, 1, 0}, 0.8, 0.9}, {"-Y", {0, -1, 0}, 0.8, 0.9}};

// Distances are level, so that falling and lifting off say nothing.
typedef struct {
    double distance;
    double along[COUNT_OF(AXES)];  // the part of it that is along each axis
    double upward[COUNT_OF(AXES)]; // how far each points up, weighted by distance
    bool is_rotated;
} Votes;

static void add_votes(Votes *votes, const Affine *world, Vec3 velocity, double seconds) {
    Vec3 level = {velocity.x, 0, velocity.z};
    double distance = vec_length(level) * seconds;
    votes->distance += distance;
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        Vec3 axis = vec_normalize(affine_transform_vector(world, AXES[i].direction));
        // An aircraft points along its whole motion, and a jumper along the level part.
        double cosine =
            fmax(vec_dot(axis, vec_normalize(velocity)), vec_dot(axis, vec_normalize(level)));
        votes->along[i] += cosine >= AXES[i].cosine ? distance : 0;
        votes->upward[i] += axis.y * distance;
        votes->is_rotated |= vec_dot(axis, AXES[i].direction) < 1 - 1e-9;
    }
}

static Votes count_votes(const Scene *scene, int body, TimeRange life) {
    Votes votes = {0};
    double seconds = (life.end - life.start) / SAMPLES, step = fmin(STEP_SECONDS, seconds / 2);
    for (int i = 0; step > 0 && i < SAMPLES; i++) {
        double time = life.start + (i + 0.5) * seconds;
        Placement now = scene_place_body(scene, body, sample_time_at(time));
        Placement next =
            scene_place_body(scene, body, (SampleTime){.time = time + step, .anchor = time});
        if (now.exists)
            add_votes(&votes, &now.world,
                      vec_scale(vec_sub(next.world.origin, now.world.origin), 1 / step), seconds);
    }
    return votes;
}

static Quat turn_towards(Vec3 front, const Votes *votes) {
    Vec3 top = {0};
    double highest = -INFINITY;
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        if (vec_dot(AXES[i].direction, front) == 0 && votes->upward[i] > highest) {
            highest = votes->upward[i];
            top = AXES[i].direction;
        }
    }
    Vec3 origin, scale;
    Quat turn;
    rt_affine_decompose(&(Affine){.x = vec_cross(top, front), .y = top, .z = front}, &origin, &turn,
                        &scale);
    return turn;
}

ForwardAxis forward_axis_detect(const Scene *scene, int body, TimeRange life) {
    const ForwardAxis usual = {.rotation = QUAT_IDENTITY};
    Votes votes = count_votes(scene, body, life);
    if (votes.distance <= LEAST_SIZES * scene_body_size(scene, body))
        return usual;
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        const struct Axis *axis = &AXES[i];
        // What has no rotation and goes along X is seen from the side, as in a platformer.
        bool is_possible = axis->direction.z != 0 || votes.is_rotated;
        if (is_possible && votes.along[i] >= axis->share * votes.distance)
            return i == 0 ? usual
                          : (ForwardAxis){.name = axis->name,
                                          .rotation = turn_towards(axis->direction, &votes)};
    }
    return usual;
}
