// A camera that rides on an entity, or on a node of its model.
#include "base/names.h"
#include "camera/steady.h"

typedef struct {
    Crew *crew;
    int body;
    Vec3 position;
    Quat rotation;
    Mark *aim; // or NULL
} Mounted;

static View mounted_view(void *self, Cue cue) {
    const Mounted *mounted = self;
    const Crew *crew = mounted->crew;
    Affine world = scene_place(crew->scene, mounted->body, cue.moment).world;
    Vec3 origin, scale;
    Quat turn;
    rt_affine_split(&world, &origin, &turn, &scale);
    Vec3 position = vec_add(origin, quat_rotate(turn, mounted->position));
    if (crew->settings.level_horizon)
        turn = yaw_turn(yaw_of(turn));
    Quat rotation = mounted->rotation;
    if (mounted->aim)
        rotation = rt_quat_look(
            quat_rotate(quat_inverse(turn), vec_sub(mark_at(mounted->aim, cue.moment), position)));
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
static Vec3 on_top(const Mark *subject) {
    Vec3 centre =
        vec_times(subject->centre, subject->scene->bodies.items[subject->body].usual_scale);
    return vec_add(centre, (Vec3){0, subject->extent.y / 2 + mark_size(subject) / 10,
                                  -0.4 * subject->extent.z});
}

bool mounted_set_up(Crew *crew, Operator *hands) {
    const CameraSettings *settings = &crew->settings;
    if (!(crew->focus = crew_watch(crew, crew_subject(crew))))
        return false;
    Mounted *mounted = POOL_NEW(&crew->pool, 1, Mounted);
    *mounted =
        (Mounted){crew, settings->joint ? find_joint(crew, settings->joint) : crew->subject->body,
                  !isnan(settings->pos.x) ? settings->pos
                  : settings->joint       ? (Vec3){0}
                                          : on_top(crew->subject),
                  isnan(settings->rot.x) ? (Quat){0, 1, 0, 0} : quat_unit(settings->rot)};
    if (mounted->body < 0)
        return false;
    if (settings->look_at.given) {
        if (!(crew->focus = mounted->aim =
                  crew_watch(crew, crew_aim(crew, settings->look_at, "look_at"))))
            return false;
    }
    *hands = (Operator){mounted, mounted_view};
    steady_wrap(crew, hands);
    return true;
}
