#include "film/motion.h"

// Within a slice, what is hidden has to be guessed, and the error grows with the slice's length.
// But a longer streak is also fainter, so the slices need only grow as the root of its length.
static const double SLICES_PER_ROOT_PIXEL = 1;
// Motion within a slice is taken as straight. This is how far from straight it may be.
static const double BEND_PIXELS = 0.25;
// One pass sees something thinner than this as a whole number of pixels, and its streak flickers.
static const double THIN_PIXELS = 5;

static const Lens *lens_at(const Sweep *sweep, int step, bool held) {
    return sweep_lens(sweep, &sweep->instants[step], held);
}

// How far a body's middle swings and its outline swells, in radians. That is what moving on screen
// amounts to, and it also holds at the edges of the view and behind it.
static double apparent_travel(const Sweep *sweep, int body, bool held) {
    Box bounds = sweep->scene->bodies.items[body].bounds;
    double travel = 0, last_size = 0;
    Vec3 last = {0};
    for (int step = 0; step <= sweep->steps; step++) {
        const Affine *world = &sweep->instants[step].placements[body].world;
        Vec3 eye = affine_transform_point(&lens_at(sweep, step, held)->to_eye,
                                          affine_transform_point(world, box_centre(bounds)));
        double size = atan2(vec_length(affine_transform_vector(world, box_size(bounds))) / 2,
                            vec_length(eye));
        if (step > 0)
            travel += vec_distance(vec_normalize(eye), last) + fabs(size - last_size);
        last = vec_normalize(eye);
        last_size = size;
    }
    return travel;
}

static bool same_point(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_place(const Affine *a, const Affine *b) {
    return same_point(a->origin, b->origin) && same_point(a->x, b->x) && same_point(a->y, b->y) &&
           same_point(a->z, b->z);
}

static bool body_moves(const Sweep *sweep, int body) {
    for (int step = 0; step <= sweep->steps; step++) {
        if (!same_place(&sweep->instants[step].placements[body].world,
                        &sweep->centre->placements[body].world))
            return true;
    }
    return false;
}

void sweep_cast_roles(Sweep *sweep, bool camera_blur, int wearer, Placement *const around[2]) {
    const Scene *scene = sweep->scene;
    Role *roles = sweep->roles;
    EACH (listed, sweep->active.bodies) {
        int number = *listed;
        const Body *body = &scene->bodies.items[number];
        const Affine *world = &sweep->centre->placements[number].world;
        Role *role = &roles[number];
        role->moves = body_moves(sweep, number);
        role->rests = !role->moves && same_place(world, &around[0][number].world) &&
                      same_place(world, &around[1][number].world);
        role->unseen = number != LEVEL_BODY && (number == wearer || roles[body->parent].unseen);
        // A figure is seen through one camera, or it would come apart.
        bool is_limb =
            (body->is_model_node || scene->bodies.items[body->parent].is_model_node) &&
            body->parent != LEVEL_BODY &&
            (!role->moves || roles[body->parent].moves || !scene_is_level_node(scene, number));
        role->held =
            is_limb ? roles[body->parent].held
                    : !camera_blur && (!role->moves || apparent_travel(sweep, number, true) <=
                                                           apparent_travel(sweep, number, false));
    }
}

static bool same_lens(const Lens *a, const Lens *b) {
    return same_place(&a->to_world, &b->to_world) && a->scale_y == b->scale_y &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y && a->w_offset == b->w_offset &&
           a->optics.inverse_focus_distance == b->optics.inverse_focus_distance;
}

bool sweep_changes(const Sweep *sweep, bool has_trails) {
    const Scene *scene = sweep->scene;
    bool time_passes = false,
         is_alive = has_trails || scene->emitters.count || scene->has_animated_parts;
    for (int step = 0; step <= sweep->steps; step++) {
        if (!same_lens(&sweep->instants[step].lens, &sweep->centre->lens))
            return true;
        time_passes |= sweep->instants[step].moment.time != sweep->centre->moment.time;
    }
    EACH (body, sweep->active.bodies)
        is_alive |= sweep->roles[*body].moves && sweep->centre->placements[*body].exists;
    return time_passes && is_alive;
}

static bool touches_frame(Vec3 a, Vec3 b, double near_plane) {
    return a.z > near_plane && b.z > near_plane && fmin(a.x, b.x) < 1 && fmax(a.x, b.x) > -1 &&
           fmin(a.y, b.y) < 1 && fmax(a.y, b.y) > -1;
}

// Lengths count as in a frame 640 wide, so a larger frame keeps the same share of the picture.
static double frame_scale(const Sweep *sweep) {
    return fmax(1, sweep->picture.width / 640.0);
}

double slices_for_streak(const Sweep *sweep, double pixels) {
    return SLICES_PER_ROOT_PIXEL * sqrt(pixels / frame_scale(sweep));
}

// Follows a point of a body across the shutter, for as long as it is in the frame.
static Motion point_motion(const Sweep *sweep, int body, bool held, Vec3 point) {
    Vec3 to_pixels = {sweep->size.width / 2.0, sweep->size.height / 2.0, 0};
    Vec3 last = {0}, last_velocity = {0};
    double length = 0, time = 0, turning = 0; // time is in shutters
    bool was_in_frame = false;
    for (int step = 0; step <= sweep->steps; step++) {
        const Affine *world = &sweep->instants[step].placements[body].world;
        Vec3 seen = lens_project(lens_at(sweep, step, held), affine_transform_point(world, point));
        bool in_frame = step > 0 && touches_frame(last, seen, sweep->centre->lens.near_plane);
        if (in_frame) {
            double elapsed = (sweep->instants[step].place - sweep->instants[step - 1].place) / 2;
            Vec3 velocity =
                vec_scale(vec_mul_components(vec_sub(seen, last), to_pixels), 1 / elapsed);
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
    // An acceleration a bends a slice of 1/n by a / (8 n^2).
    return (Motion){length / time,
                    fmax(slices_for_streak(sweep, length / time),
                         sqrt(turning / time / (8 * BEND_PIXELS * frame_scale(sweep))))};
}

// In pixels. A body's middle dimension is what shows: the smallest may be turned away.
static double thickness(const Sweep *sweep, int body) {
    const Affine *world = &sweep->centre->placements[body].world;
    const Lens *lens = &sweep->centre->lens;
    Box bounds = sweep->scene->bodies.items[body].bounds;
    Vec3 size = vec_mul_components(
        box_size(bounds), (Vec3){vec_length(world->x), vec_length(world->y), vec_length(world->z)});
    double middle = fmax(fmin(size.x, size.y), fmin(fmax(size.x, size.y), size.z));
    double distance =
        vec_distance(affine_transform_point(world, box_centre(bounds)), lens->to_world.origin);
    return middle * lens_pixels_per_metre(lens, sweep->size, distance);
}

Motion sweep_motion(const Sweep *sweep, int body) {
    Motion total = {0};
    for (int corner = 0; corner < 8; corner++) {
        Motion motion = point_motion(sweep, body, sweep->roles[body].held,
                                     box_corner(sweep->scene->bodies.items[body].bounds, corner));
        total.longest = fmax(total.longest, motion.longest);
        total.slices = fmax(total.slices, motion.slices);
    }
    total.is_thin = total.longest > 4 * THIN_PIXELS && thickness(sweep, body) < THIN_PIXELS;
    return total;
}
