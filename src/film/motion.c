#include "film/motion.h"

#include "scene/bend.h"

// Within a slice, what is hidden has to be guessed, and the error grows with the slice's length.
// But a longer streak is also fainter, so the slices need only grow as the root of its length.
// Lengths are in pixels of a frame 360 high; a larger frame keeps the same share of the picture.
static const double SLICES_PER_ROOT_PIXEL = 1.4;
// Motion within a slice is taken as straight. This is how far from straight it may be.
static const double BEND_PIXELS = 0.25;
// Scenery that only the camera moves hides and reveals little, so it needs fewer.
static const double SCENERY_NEED = 0.6;
// One pass sees something thinner than this as a whole number of pixels, and its streak flickers.
static const double THIN_PIXELS = 5;
enum { THIN_PASSES = 4 };

double sweep_place(int step) {
    double wobble = step == 0 || step == SWEEP_STEPS ? 0 : 0.3 * sin(step * step);
    return 2 * (step + wobble) / SWEEP_STEPS - 1;
}

static const Lens *lens_at(const Sweep *sweep, int step, bool held) {
    return &(held ? sweep->centre : &sweep->instants[step])->lens;
}

// How far a body's middle swings and its outline swells, in radians. That is what moving on screen
// amounts to, and it also holds at the edges of the view and behind it.
static double apparent_travel(const Sweep *sweep, int body, bool held) {
    Box bounds = sweep->scene->bodies.items[body].bounds;
    double travel = 0, last_size = 0;
    Vec3 last = {0};
    for (int step = 0; step <= SWEEP_STEPS; step++) {
        const Affine *world = &sweep->instants[step].placements[body].world;
        Vec3 eye = affine_point(&lens_at(sweep, step, held)->to_eye,
                                affine_point(world, box_centre(bounds)));
        double size =
            atan2(vec_length(affine_vector(world, box_size(bounds))) / 2, vec_length(eye));
        if (step > 0)
            travel += vec_distance(vec_unit(eye), last) + fabs(size - last_size);
        last = vec_unit(eye);
        last_size = size;
    }
    return travel;
}

static bool same_place(const Affine *a, const Affine *b) {
    return vec_distance(a->origin, b->origin) + vec_distance(a->x, b->x) +
               vec_distance(a->y, b->y) + vec_distance(a->z, b->z) ==
           0;
}

static bool body_moves(const Sweep *sweep, int body) {
    for (int step = 0; step <= SWEEP_STEPS; step++) {
        if (!same_place(&sweep->instants[step].placements[body].world,
                        &sweep->centre->placements[body].world))
            return true;
    }
    return false;
}

void sweep_roles(const Sweep *sweep, bool camera_blur, int wearer, Role *roles) {
    const Scene *scene = sweep->scene;
    for (int number = 0; number < (int)scene->bodies.count; number++) {
        const Body *body = &scene->bodies.items[number];
        Role *role = &roles[number];
        role->moves = body_moves(sweep, number);
        role->unseen = number != LEVEL_BODY && (number == wearer || roles[body->parent].unseen);
        // A figure is seen through one camera, or it would come apart.
        role->held =
            body->is_node || scene->bodies.items[body->parent].is_node
                ? roles[body->parent].held
                : !camera_blur && (!role->moves || apparent_travel(sweep, number, true) <=
                                                       apparent_travel(sweep, number, false));
    }
    EACH (part, scene->parts) {
        if (part->bends && part->body != LEVEL_BODY)
            roles[part->body].moves = true;
    }
}

static bool touches_frame(Vec3 a, Vec3 b) {
    return a.z > NEAR_PLANE && b.z > NEAR_PLANE && fmin(a.x, b.x) < 1 && fmax(a.x, b.x) > -1 &&
           fmin(a.y, b.y) < 1 && fmax(a.y, b.y) > -1;
}

// Where a point is in its body's space, at each step of the sweep.
typedef struct {
    Vec3 at[SWEEP_STEPS + 1];
} Trail;

static Trail fixed_at(Vec3 point) {
    Trail trail;
    for (int step = 0; step <= SWEEP_STEPS; step++)
        trail.at[step] = point;
    return trail;
}

// Follows a point of a body across the shutter, for as long as it is in the frame.
static Motion point_motion(const Sweep *sweep, int body, bool held, const Trail *trail) {
    Vec3 to_pixels = {sweep->size.width / 2.0, sweep->size.height / 2.0, 0};
    Vec3 last = {0}, last_velocity = {0};
    double length = 0, time = 0, turning = 0; // time is in shutters
    bool was_in_frame = false;
    for (int step = 0; step <= SWEEP_STEPS; step++) {
        const Affine *world = &sweep->instants[step].placements[body].world;
        Vec3 seen = lens_project(lens_at(sweep, step, held), affine_point(world, trail->at[step]));
        bool in_frame = step > 0 && touches_frame(last, seen);
        if (in_frame) {
            double elapsed = (sweep->places[step] - sweep->places[step - 1]) / 2;
            Vec3 velocity = vec_scale(vec_times(vec_sub(seen, last), to_pixels), 1 / elapsed);
            length += vec_length(velocity) * elapsed;
            time += elapsed;
            turning += was_in_frame ? vec_distance(velocity, last_velocity) : 0;
            last_velocity = velocity;
        }
        was_in_frame = in_frame;
        last = seen;
    }
    if (time == 0)
        return (Motion){0};
    double scale = fmax(1, fmin(sweep->size.width, sweep->size.height) / 360.0);
    // An acceleration a bends a slice of 1/n by a / (8 n^2).
    return (Motion){length / time, fmax(SLICES_PER_ROOT_PIXEL * sqrt(length / time / scale),
                                        sqrt(turning / time / (8 * BEND_PIXELS * scale)))};
}

// Takes a point of a body into account, and returns how far it moves.
static double include(Motion *total, const Sweep *sweep, Role role, int body, Trail trail) {
    Motion motion = point_motion(sweep, body, role.held, &trail);
    total->longest = fmax(total->longest, motion.longest);
    total->slices = fmax(total->slices, motion.slices * (role.moves ? 1 : SCENERY_NEED));
    return motion.longest;
}

// In pixels. A body's middle dimension is what shows: the smallest may be turned away.
static double thickness(const Sweep *sweep, int body) {
    const Affine *world = &sweep->centre->placements[body].world;
    const Lens *lens = &sweep->centre->lens;
    Box bounds = sweep->scene->bodies.items[body].bounds;
    Vec3 size = vec_times(box_size(bounds),
                          (Vec3){vec_length(world->x), vec_length(world->y), vec_length(world->z)});
    double middle = fmax(fmin(size.x, size.y), fmin(fmax(size.x, size.y), size.z));
    double distance = vec_distance(affine_point(world, box_centre(bounds)), lens->to_world.origin);
    return middle / distance * lens->zoom_y * sweep->size.height / 2;
}

static void include_bending(Motion *total, const Sweep *sweep, const Role *roles) {
    Bend bends[SWEEP_STEPS + 1] = {0};
    EACH (part, sweep->scene->parts) {
        if (!part->bends || roles[part->body].unseen ||
            !sweep->centre->placements[part->body].exists)
            continue;
        for (int step = 0; step <= SWEEP_STEPS; step++)
            bend_set(&bends[step], sweep->scene, part, sweep->instants[step].placements,
                     sweep->instants[step].moment);
        EACH (vertex, part->probes) {
            Trail trail;
            for (int step = 0; step <= SWEEP_STEPS; step++)
                trail.at[step] = bend_position(&bends[step], *vertex);
            include(total, sweep, roles[part->body], part->body, trail);
        }
    }
    for (int step = 0; step <= SWEEP_STEPS; step++)
        bend_free(&bends[step]);
}

Motion sweep_motion(const Sweep *sweep, const Role *roles, const Sighting sightings[SURVEY_SIZE]) {
    Motion total = {.passes = 1};
    for (int i = 0; i < SURVEY_SIZE; i++) {
        int body = sightings[i].body < 0 ? LEVEL_BODY : sightings[i].body;
        Affine to_body = rt_affine_inverse(&sweep->centre->placements[body].world);
        Vec3 seen = lens_unproject(&sweep->centre->lens, sightings[i].seen);
        include(&total, sweep, roles[body], body, fixed_at(affine_point(&to_body, seen)));
    }
    // Corners catch what is glass, too small for the survey, or outside the frame at its centre.
    for (int body = 1; body < (int)sweep->scene->bodies.count; body++) {
        Box bounds = sweep->scene->bodies.items[body].bounds;
        if (!sweep->centre->placements[body].exists || roles[body].unseen || box_is_empty(bounds))
            continue;
        double longest = 0;
        for (int corner = 0; corner < 8; corner++)
            longest = fmax(longest, include(&total, sweep, roles[body], body,
                                            fixed_at(box_corner(bounds, corner))));
        if (roles[body].moves && longest > 4 * THIN_PIXELS && thickness(sweep, body) < THIN_PIXELS)
            total.passes = THIN_PASSES;
    }
    include_bending(&total, sweep, roles);
    return total;
}
