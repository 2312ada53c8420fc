// A camera that is attached to an entity, or to a node of its model.
#include "base/names.h"
#include "camera/heading.h"
#include "camera/view_smoothing.h"

// This turns a camera, which looks along -Z, to look along +Z.
static const Quat HALF_TURN_ABOUT_Y = {0, 1, 0, 0};

typedef struct {
    CameraContext *context;
    int body; // that the camera is attached to
    // The next three are in the body's axes. The position is in metres, whatever the body's scale.
    Vec3 position;
    Quat rotation;         // unused if there is a `look_at`
    Quat front_rotation;   // from +Z to the body's front
    TrackedPoint *look_at; // or NULL
    Heading *heading;      // NULL unless the horizon is kept level
} MountedCamera;

static View evaluate(void *state, CameraTime time) {
    const MountedCamera *camera = state;
    const CameraContext *context = camera->context;
    const Affine world = scene_place_body(context->scene, camera->body, time.world).world;
    Vec3 body_position;
    Quat body_rotation;
    Vec3 body_scale;
    rt_affine_decompose(&world, &body_position, &body_rotation, &body_scale);
    const Vec3 position = vec_add(body_position, quat_rotate(body_rotation, camera->position));

    if (camera->heading) {
        const Vec3 forward = heading_direction(camera->heading, time.world.time);
        body_rotation = quat_mul(yaw_rotation(atan2(forward.x, forward.z)),
                                 quat_inverse(camera->front_rotation));
    }
    Quat local_rotation = camera->rotation;
    if (camera->look_at) {
        const Vec3 to_target =
            vec_sub(tracked_point_position(camera->look_at, time.world), position);
        const Quat world_to_front = quat_inverse(quat_mul(body_rotation, camera->front_rotation));
        local_rotation = quat_mul(camera->front_rotation,
                                  rt_quat_look_along(quat_rotate(world_to_front, to_target)));
    }
    return (View){.position = position,
                  .rotation = quat_mul(body_rotation, local_rotation),
                  .fov_degrees = context->fov_degrees};
}

// The body of a named node in the subject's model, or -1 on failure.
static int find_joint_body(const CameraContext *context, const char *name) {
    const Body *subject = &context->scene->bodies.items[context->subject->body];
    NameSuggestions suggestions = {.query = name};
    if (subject->animated_instance >= 0) {
        const AnimatedInstance *instance =
            &context->scene->animated_instances.items[subject->animated_instance];
        const Model *model = &instance->animated_model->model;
        const int node_index = model_find_node(model, name);
        if (node_index >= 0)
            return animated_instance_node_body(instance, node_index);
        EACH (node, model->nodes) {
            if (node->name)
                rt_suggestions_offer(&suggestions, node->name);
        }
    }
    if (suggestions.best)
        rt_fail_unknown_name(&suggestions, "joint", context->report);
    else
        rt_fail(context->report,
                "\"%s\" has no model with moving, named nodes; place the camera with pos",
                subject->name);
    rt_fail_in(context->report, "joint");
    return -1;
}

// A position above the subject's rear, so that its front is in the picture.
static Vec3 default_position(const TrackedPoint *subject, Quat front_rotation) {
    const Vec3 scale = subject->scene->bodies.items[subject->body].typical_scale;
    const Vec3 extent = quat_rotate(quat_inverse(front_rotation), subject->extent);
    const Vec3 offset = {0, fabs(extent.y) / 2 + tracked_point_size(subject) / 10,
                         -0.4 * fabs(extent.z)};
    return vec_add(vec_mul_components(subject->centre, scale), quat_rotate(front_rotation, offset));
}

// Sets the camera's body, and its pose on that.
static bool attach(MountedCamera *camera) {
    const CameraContext *context = camera->context;
    const CameraSettings *settings = &context->settings;
    if (settings->joint) {
        camera->body = find_joint_body(context, settings->joint);
        if (camera->body < 0)
            return false;
        camera->front_rotation = QUAT_IDENTITY;
    } else {
        camera->body = context->subject->body;
        camera->front_rotation = context_front_rotation(context, camera->body);
        camera->position = default_position(context->subject, camera->front_rotation);
    }
    if (!isnan(settings->position.x))
        camera->position = settings->position;
    camera->rotation = isnan(settings->rotation.x)
                           ? quat_mul(camera->front_rotation, HALF_TURN_ABOUT_Y)
                           : quat_normalize(settings->rotation);
    return true;
}

bool mounted_camera_init(CameraController *controller, CameraContext *context) {
    const CameraSettings *settings = &context->settings;
    Pool *pool = &context->pool;
    MountedCamera *camera = POOL_NEW(pool, 1, MountedCamera);
    camera->context = context;
    if (!context_focus_on_subject(context) || !attach(camera))
        return false;
    if (settings->keeps_horizon_level) {
        const HeadingParams params = {.subject = tracked_point_create(pool, &context->segment,
                                                                      context->scene, camera->body,
                                                                      NO_SMOOTHING),
                                      .kind = HEADING_FACING,
                                      .front_rotation = camera->front_rotation};
        camera->heading = heading_create(pool, &context->segment, params);
    }
    if (settings->look_at.is_set) {
        if (!context_focus_on_look_at(context))
            return false;
        camera->look_at = context->focus;
    }
    *controller = (CameraController){.state = camera, .evaluate = evaluate};
    view_smoothing_wrap(controller, context);
    return true;
}
