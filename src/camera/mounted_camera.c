// A camera that rides on an entity, or on a node of its model.
#include "base/names.h"
#include "camera/heading.h"
#include "camera/view_smoothing.h"

typedef struct {
    CameraContext *crew;
    int body;
    Vec3 position;
    Quat rotation;
    TrackedPoint *aim; // or NULL
    Quat front;        // turns +Z to the body's front
    Heading *heading;  // NULL unless the horizon is level
} Mounted;

static View mounted_view(void *self, CameraTime cue) {
    const Mounted *mounted = self;
    const CameraContext *crew = mounted->crew;
    Affine world = scene_place_body(crew->scene, mounted->body, cue.moment).world;
    Vec3 origin, scale;
    Quat turn;
    rt_affine_decompose(&world, &origin, &turn, &scale);
    Vec3 position = vec_add(origin, quat_rotate(turn, mounted->position));
    if (mounted->heading) {
        Vec3 ahead = heading_at(mounted->heading, cue.moment.time);
        turn = quat_mul(yaw_rotation(atan2(ahead.x, ahead.z)), quat_inverse(mounted->front));
    }
    Quat rotation = mounted->rotation;
    if (mounted->aim)
        rotation = quat_mul(
            mounted->front,
            rt_quat_look_along(quat_rotate(quat_inverse(quat_mul(turn, mounted->front)),
                                           vec_sub(mark_at(mounted->aim, cue.moment), position))));
    return (View){position, quat_mul(turn, rotation), crew->fov};
}

static int find_joint(const CameraContext *crew, const char *name) {
    const Body *owner = &crew->scene->bodies.items[crew->subject->body];
    NameSuggestions nearest = {name};
    if (owner->animated_instance >= 0) {
        const AnimatedInstance *figure =
            &crew->scene->animated_instances.items[owner->animated_instance];
        int node = model_find_node(&figure->animated_model->model, name);
        if (node >= 0)
            return animated_instance_node_body(figure, node);
        EACH (other, figure->animated_model->model.nodes) {
            if (other->name)
                rt_suggestions_offer(&nearest, other->name);
        }
    }
    if (nearest.best)
        rt_fail_unknown_name(&nearest, "joint", crew->report);
    else
        rt_fail(crew->report,
                "\"%s\" has no model with moving, named nodes; place the camera with pos",
                owner->name);
    rt_fail_in(crew->report, "joint");
    return -1;
}

// Above its back, so that its front is in the picture.
static Vec3 on_top(const TrackedPoint *subject, Quat front) {
    Vec3 centre = vec_mul_components(subject->centre,
                                     subject->scene->bodies.items[subject->body].typical_scale);
    Vec3 extent = quat_rotate(quat_inverse(front), subject->extent);
    Vec3 offset = {0, fabs(extent.y) / 2 + mark_size(subject) / 10, -0.4 * fabs(extent.z)};
    return vec_add(centre, quat_rotate(front, offset));
}

bool mounted_set_up(CameraContext *crew, CameraController *hands) {
    const CameraSettings *settings = &crew->settings;
    if (!(crew->focus = crew_watch(crew, crew_subject(crew))))
        return false;
    Quat front = settings->joint ? QUAT_IDENTITY : crew_front(crew, crew->subject);
    Mounted *mounted = POOL_NEW(&crew->pool, 1, Mounted);
    *mounted =
        (Mounted){crew, settings->joint ? find_joint(crew, settings->joint) : crew->subject->body,
                  !isnan(settings->position.x) ? settings->position
                  : settings->joint            ? (Vec3){0}
                                               : on_top(crew->subject, front),
                  isnan(settings->rotation.x) ? quat_mul(front, (Quat){0, 1, 0, 0})
                                              : quat_normalize(settings->rotation),
                  .front = front};
    if (mounted->body < 0)
        return false;
    if (settings->keeps_horizon_level) {
        TrackedPoint *carrier =
            mark_of_body(&crew->pool, &crew->spell, crew->scene, mounted->body, 0);
        mounted->heading = heading_create(
            &crew->pool, &crew->spell,
            (HeadingPlan){.subject = carrier, .kind = HEADING_FACING, .front = front});
    }
    if (settings->look_at.is_set) {
        if (!(crew->focus = mounted->aim =
                  crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"))))
            return false;
    }
    *hands = (CameraController){mounted, mounted_view};
    steady_wrap(crew, hands);
    return true;
}
