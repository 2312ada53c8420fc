// A camera that rides on an entity, or on a node of its model.
#include "base/names.h"
#include "camera/heading.h"
#include "camera/steady.h"

typedef struct {
    Crew *crew;
    int body;
    Vec3 position;
    Quat rotation;
    Mark *aim;        // or NULL
    Quat front;       // turns +Z to the body's front
    Heading *heading; // NULL unless the horizon is level
} Mounted;

static View mounted_view(void *self, Cue cue) {
    const Mounted *mounted = self;
    const Crew *crew = mounted->crew;
    Affine world = scene_place(crew->scene, mounted->body, cue.moment).world;
    Vec3 origin, scale;
    Quat turn;
    rt_affine_split(&world, &origin, &turn, &scale);
    Vec3 position = vec_add(origin, quat_rotate(turn, mounted->position));
    if (mounted->heading) {
        Vec3 ahead = heading_at(mounted->heading, cue.moment.time);
        turn = quat_mul(yaw_turn(atan2(ahead.x, ahead.z)), quat_inverse(mounted->front));
    }
    Quat rotation = mounted->rotation;
    if (mounted->aim)
        rotation = quat_mul(
            mounted->front,
            rt_quat_look(quat_rotate(quat_inverse(quat_mul(turn, mounted->front)),
                                     vec_sub(mark_at(mounted->aim, cue.moment), position))));
    return (View){position, quat_mul(turn, rotation), crew->fov};
}

static int find_joint(const Crew *crew, const char *name) {
    const Body *owner = &crew->scene->bodies.items[crew->subject->body];
    Nearest nearest = {name};
    if (owner->figure >= 0) {
        const Figure *figure = &crew->scene->figures.items[owner->figure];
        int node = model_find_node(&figure->puppet->model, name);
        if (node >= 0)
            return figure_body(figure, node);
        EACH (other, figure->puppet->model.nodes) {
            if (other->name)
                rt_nearest_offer(&nearest, other->name);
        }
    }
    if (nearest.best)
        rt_fail_absent(&nearest, "joint", crew->report);
    else
        rt_fail(crew->report,
                "\"%s\" has no model with moving, named nodes; place the camera with pos",
                owner->name);
    rt_fail_in(crew->report, "joint");
    return -1;
}

// Above its back, so that its front is in the picture.
static Vec3 on_top(const Mark *subject, Quat front) {
    Vec3 centre =
        vec_times(subject->centre, subject->scene->bodies.items[subject->body].usual_scale);
    Vec3 extent = quat_rotate(quat_inverse(front), subject->extent);
    Vec3 offset = {0, fabs(extent.y) / 2 + mark_size(subject) / 10, -0.4 * fabs(extent.z)};
    return vec_add(centre, quat_rotate(front, offset));
}

bool mounted_set_up(Crew *crew, Operator *hands) {
    const CameraSettings *settings = &crew->settings;
    if (!(crew->focus = crew_watch(crew, crew_subject(crew))))
        return false;
    Quat front = settings->joint ? QUAT_IDENTITY : crew_front(crew, crew->subject);
    Mounted *mounted = POOL_NEW(&crew->pool, 1, Mounted);
    *mounted = (Mounted){
        crew, settings->joint ? find_joint(crew, settings->joint) : crew->subject->body,
        !isnan(settings->pos.x) ? settings->pos
        : settings->joint       ? (Vec3){0}
                                : on_top(crew->subject, front),
        isnan(settings->rot.x) ? quat_mul(front, (Quat){0, 1, 0, 0}) : quat_unit(settings->rot),
        .front = front};
    if (mounted->body < 0)
        return false;
    if (settings->level_horizon) {
        Mark *carrier = mark_of_body(&crew->pool, &crew->spell, crew->scene, mounted->body, 0);
        mounted->heading = heading_create(
            &crew->pool, &crew->spell,
            (HeadingPlan){.subject = carrier, .kind = HEADING_FACING, .front = front});
    }
    if (settings->look_at.given) {
        if (!(crew->focus = mounted->aim =
                  crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"))))
            return false;
    }
    *hands = (Operator){mounted, mounted_view};
    steady_wrap(crew, hands);
    return true;
}
