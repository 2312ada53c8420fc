// Compares a frame's shutter samples with each other.
#include "film/body_flags.h"

static bool vectors_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool transforms_equal(const Affine *a, const Affine *b) {
    return vectors_equal(a->origin, b->origin) && vectors_equal(a->x, b->x) &&
           vectors_equal(a->y, b->y) && vectors_equal(a->z, b->z);
}

static bool lenses_equal(const Lens *a, const Lens *b) {
    return transforms_equal(&a->to_world, &b->to_world) && a->scale_y == b->scale_y &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y && a->w_offset == b->w_offset &&
           a->optics.inverse_focus_distance == b->optics.inverse_focus_distance;
}

static bool is_body_moving(const ShutterSamples *shutter, int body) {
    for (int step = 0; step <= shutter->step_count; step++) {
        if (!transforms_equal(&shutter->instants[step].placements[body].world,
                              &shutter->centre->placements[body].world))
            return true;
    }
    return false;
}

// How far the direction to a body turns, plus how much its angular radius changes, in radians. That
// measures its motion on screen, and also holds at the edges of the view and behind the camera.
static double angular_travel(const ShutterSamples *shutter, const Scene *scene, int body,
                             bool uses_frozen_camera) {
    const Box bounds = scene->bodies.items[body].bounds;
    double travel = 0;
    Vec3 previous_direction = {0};
    double previous_radius = 0;
    for (int step = 0; step <= shutter->step_count; step++) {
        const SceneInstant *instant = &shutter->instants[step];
        const Affine *to_world = &instant->placements[body].world;
        const Vec3 in_eye_space =
            affine_transform_point(&shutter_lens(shutter, instant, uses_frozen_camera)->to_eye,
                                   affine_transform_point(to_world, box_centre(bounds)));
        const double size = vec_length(affine_transform_vector(to_world, box_size(bounds)));
        const double radius = atan2(size / 2, vec_length(in_eye_space));
        const Vec3 direction = vec_normalize(in_eye_space);
        if (step > 0)
            travel += vec_distance(direction, previous_direction) + fabs(radius - previous_radius);
        previous_direction = direction;
        previous_radius = radius;
    }
    return travel;
}

// All of an animated model must be seen through one camera, or it would come apart. The exception
// is a node of the level that moves while its parent does not.
static bool shares_parents_camera(const ShutterSamples *shutter, const Scene *scene, int index) {
    const Body *body = &scene->bodies.items[index];
    const bool is_in_model = body->is_model_node || scene->bodies.items[body->parent].is_model_node;
    const bool moves_alone_in_level = shutter->body_flags[index].is_moving &&
                                      !shutter->body_flags[body->parent].is_moving &&
                                      scene_is_level_node(scene, index);
    return is_in_model && body->parent != LEVEL_BODY && !moves_alone_in_level;
}

static bool should_use_frozen_camera(const ShutterSamples *shutter, const Scene *scene, int index,
                                     bool includes_camera_motion) {
    if (shares_parents_camera(shutter, scene, index))
        return shutter->body_flags[scene->bodies.items[index].parent].uses_frozen_camera;
    if (includes_camera_motion)
        return false;
    return !shutter->body_flags[index].is_moving ||
           angular_travel(shutter, scene, index, true) <=
               angular_travel(shutter, scene, index, false);
}

// A parent comes before its children in the list, so its flags are ready for them.
void body_flags_compute(ShutterSamples *shutter, const Scene *scene,
                        const BodyFlagOptions *options) {
    EACH (listed, shutter->active.bodies) {
        const int index = *listed;
        const Affine *to_world = &shutter->centre->placements[index].world;
        const BodyFlags *parent_flags = &shutter->body_flags[scene->bodies.items[index].parent];
        BodyFlags *flags = &shutter->body_flags[index];
        flags->is_moving = is_body_moving(shutter, index);
        flags->is_static = !flags->is_moving &&
                           transforms_equal(to_world, &options->earlier[index].world) &&
                           transforms_equal(to_world, &options->later[index].world);
        flags->is_shadow_only =
            index != LEVEL_BODY && (index == options->hidden_body || parent_flags->is_shadow_only);
        flags->is_shadow_only |=
            scene->bodies.items[index].is_view_model && !options->shows_view_models;
        flags->uses_frozen_camera =
            should_use_frozen_camera(shutter, scene, index, options->includes_camera_motion);
    }
}

bool shutter_has_change(const ShutterSamples *shutter, const Scene *scene, bool has_trails) {
    const SceneInstant *centre = shutter->centre;
    bool does_time_pass = false;
    for (int step = 0; step <= shutter->step_count; step++) {
        if (!lenses_equal(&shutter->instants[step].lens, &centre->lens))
            return true;
        does_time_pass |= shutter->instants[step].world_time.time != centre->world_time.time;
    }
    bool is_animated = has_trails || scene->emitters.count || scene->has_animated_parts;
    EACH (body, shutter->active.bodies)
        is_animated |= shutter->body_flags[*body].is_moving && centre->placements[*body].exists;
    return does_time_pass && is_animated;
}
