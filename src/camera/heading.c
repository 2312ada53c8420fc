#include "camera/heading.h"

#include "camera/composition.h"
#include "camera/curve_filters.h"

static const double RATE = 30;            // points a second at which yaw is examined
static const double TRAVEL_SECONDS = 0.5; // over which the direction of travel is taken
enum { DOUBLINGS = 5 };                   // of that time, for a subject that hardly moves
// Yaw is unstable above this pitch, if it changes faster than this many radians a second times the
// cosine of the pitch.
static const double STEEP_PITCH = 45 * RADIANS_PER_DEGREE, FASTEST_YAW = 240 * RADIANS_PER_DEGREE;
static const double PITCH_SECONDS = 1.25; // each way, over which pitch is averaged in a transition

// A transition covers each unstable point and MARGIN points on both sides. To bound the search for
// its ends, it is split at each multiple of SPLIT_EVERY that is SPLIT_MARGIN points inside it.
enum { MARGIN = 38, SPLIT_EVERY = 2048, SPLIT_MARGIN = 512 };
enum { YAW, PITCH, WIDTH };

typedef struct {
    int64_t first, end;           // points
    unsigned serial;              // of the spell
    double yaw, turn;             // at its start, and from there to its end
    bool is_continued, continues; // from and into another, at a split
} Transition;

struct Heading {
    HeadingPlan plan;
    Segment *spell;
    Vec3 start; // where the subject first is
    BakedCurve *angles, *mean_angles;
    BakedCurve *covered; // 1 for each point that starts a step of a transition, and otherwise 0
    Transition latest;   // kept only to save time
};

static Vec3 subject_at(const Heading *heading, double time) {
    return mark_at(heading->plan.subject, sample_time_at(spell_time(heading->spell, time)));
}

static bool is_travel(const Heading *heading, Vec3 way) {
    return hypot(way.x, way.z) > 0.01 * mark_size(heading->plan.subject);
}

// A subject at rest keeps the level direction in which it came or, if it has not moved yet, takes
// the one in which it will go.
static Vec3 travel_at(const Heading *heading, double time) {
    time = spell_time(heading->spell, time) + TRAVEL_SECONDS / 2;
    Vec3 place = subject_at(heading, time);
    for (int i = 0; i < DOUBLINGS; i++) {
        Vec3 way = vec_sub(place, subject_at(heading, time - ldexp(TRAVEL_SECONDS, i)));
        if (is_travel(heading, way))
            return way;
    }
    Vec3 so_far = vec_sub(place, heading->start);
    for (int i = 0; i < DOUBLINGS && !is_travel(heading, so_far); i++) {
        Vec3 way = vec_sub(subject_at(heading, time + ldexp(TRAVEL_SECONDS, i)), place);
        if (is_travel(heading, way))
            return way;
    }
    return so_far;
}

static Vec3 direction_at(const Heading *heading, double time) {
    const HeadingPlan *plan = &heading->plan;
    if (plan->kind == HEADING_TRAVEL)
        return travel_at(heading, time);
    Affine world =
        mark_place(plan->subject, sample_time_at(spell_time(heading->spell, time))).world;
    return affine_transform_vector(&world, quat_rotate(plan->front, (Vec3){0, 0, 1}));
}

static double pitch_of(Vec3 direction) {
    return atan2(direction.y, hypot(direction.x, direction.z));
}

static void sample_angles(void *user, double time, double *point) {
    Vec3 direction = direction_at(user, time);
    point[YAW] = atan2(direction.x, direction.z);
    point[PITCH] = pitch_of(direction);
}

// From this point to the next.
static bool is_unstable(Heading *heading, int64_t index) {
    double points[2 * WIDTH];
    grid_read(heading->angles, index, 2, points);
    double pitch = fmax(fabs(points[PITCH]), fabs(points[WIDTH + PITCH]));
    return pitch > STEEP_PITCH &&
           fabs(points[WIDTH + YAW] - points[YAW]) * RATE > FASTEST_YAW * cos(pitch);
}

static void bake_covered(void *user, int64_t first, int count, double *points) {
    int64_t latest = INT64_MIN; // unstable point
    for (int i = -2 * MARGIN; i < count; i++) {
        if (is_unstable(user, first + i + MARGIN))
            latest = first + i + MARGIN;
        if (i >= 0)
            points[i] = latest >= first + i - MARGIN;
    }
}

static bool is_covered(Heading *heading, int64_t index) {
    return *grid_point(heading->covered, index) > 0;
}

static bool is_split(Heading *heading, int64_t index) {
    bool splits = index % SPLIT_EVERY == 0;
    for (int i = -SPLIT_MARGIN; splits && i <= SPLIT_MARGIN; i++)
        splits = is_covered(heading, index + i);
    return splits;
}

static bool is_in_spell(Heading *heading, int64_t index) {
    double time = (double)index / RATE;
    return spell_time(heading->spell, time) == time;
}

static Transition find_transition(Heading *heading, int64_t index) {
    int64_t first = index, end = index + 1;
    while (is_covered(heading, first - 1) && !is_split(heading, first))
        first--;
    while (is_covered(heading, end) && !is_split(heading, end))
        end++;
    double before = grid_point(heading->angles, first)[YAW];
    double after = grid_point(heading->angles, end)[YAW];
    // If the spell starts or ends within the transition, yaw never settles on that side.
    if (!is_in_spell(heading, end))
        after = before;
    else if (!is_in_spell(heading, first))
        before = after;
    return (Transition){.first = first,
                        .end = end,
                        .serial = heading->spell->serial,
                        .yaw = before,
                        .turn = remainder(after - before, 2 * PI),
                        .is_continued = is_covered(heading, first - 1),
                        .continues = is_covered(heading, end)};
}

// Pitch is averaged too, so that a quick flip does not swing the camera up and down.
static Vec3 direction_in(Heading *heading, const Transition *transition, double time) {
    double start = (double)transition->first / RATE, end = (double)transition->end / RATE;
    double yaw = transition->yaw + transition->turn * smooth_ramp(time, start, end);
    double inside = fmin(transition->is_continued ? INFINITY : time - start,
                         transition->continues ? INFINITY : end - time);
    double pitch = pitch_of(direction_at(heading, time)), mean[GRID_MAX_WIDTH];
    grid_sample(heading->mean_angles, time, mean);
    pitch += (mean[PITCH] - pitch) * smooth_ramp(inside, 0, PITCH_SECONDS);
    pitch = clamp(pitch, -0.49 * PI, 0.49 * PI); // the direction must still hold its yaw
    return (Vec3){sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
}

static Vec3 steady_direction_at(Heading *heading, double time) {
    int64_t index = (int64_t)floor(spell_time(heading->spell, time) * RATE);
    if (!is_covered(heading, index))
        return direction_at(heading, time);
    Transition *latest = &heading->latest;
    if (index < latest->first || index >= latest->end || latest->serial != heading->spell->serial)
        *latest = find_transition(heading, index);
    return direction_in(heading, latest, spell_time(heading->spell, time));
}

Vec3 heading_at(Heading *heading, double time) {
    if (heading->plan.kind == HEADING_WORLD)
        return (Vec3){0, 0, 1};
    Vec3 direction = steady_direction_at(heading, time);
    if (heading->plan.kind == HEADING_TRAVEL)
        direction.y = 0;
    return direction;
}

Heading *heading_create(Pool *pool, Segment *spell, HeadingPlan plan) {
    Heading *heading = POOL_NEW(pool, 1, Heading);
    *heading = (Heading){.plan = plan, .spell = spell};
    if (plan.kind == HEADING_WORLD)
        return heading;
    if (plan.kind == HEADING_TRAVEL && plan.subject->smoothed) {
        BakedCurve *places = plan.subject->smoothed;
        grid_keep(places,
                  (int)(2 * ldexp(TRAVEL_SECONDS, DOUBLINGS - 1) * grid_plan(places)->rate));
    }
    if (plan.kind == HEADING_TRAVEL)
        heading->start = mark_exactly(plan.subject, sample_time_at(rt_take_start(spell->take)));
    heading->angles = grid_create(pool, (BakedCurveParams){.rate = RATE,
                                                           .width = WIDTH,
                                                           .has_angle = true,
                                                           .spell = spell,
                                                           .user = heading,
                                                           .sample = sample_angles});
    heading->mean_angles = filter_blur(pool, heading->angles, PITCH_SECONDS);
    heading->covered = grid_create(
        pool, (BakedCurveParams){
                  .rate = RATE, .width = 1, .spell = spell, .user = heading, .bake = bake_covered});
    return heading;
}
