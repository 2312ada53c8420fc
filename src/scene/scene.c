// Posing a scene, and finding things in it.
#include "scene/scene.h"

#include "scene/figure.h"

#define LEVEL_PLACEMENT ((Placement){AFFINE_IDENTITY, true})

static Placement place_within(const Scene *scene, int body, Moment moment,
                              const Placement *parent) {
    Pose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track, moment);
    Affine local = rt_affine(pose.position, pose.rotation, pose.scale);
    return (Placement){affine_mul(&parent->world, &local), parent->exists && pose.exists};
}

static Placement place_node(const Scene *scene, int body, Moment moment) {
    const Figure *figure = &scene->figures.items[scene->bodies.items[body].figure];
    Placement own = scene_place(scene, figure->body, moment);
    Placement *nodes = rt_alloc(figure->puppet->model.nodes.count, sizeof *nodes);
    figure_place(scene, figure, moment, &own, nodes);
    Placement placement = nodes[body - figure_body(figure, 0)];
    free(nodes);
    return placement;
}

Placement scene_place(const Scene *scene, int body, Moment moment) {
    if (body == LEVEL_BODY)
        return LEVEL_PLACEMENT;
    if (scene->bodies.items[body].is_node)
        return place_node(scene, body, moment);
    Placement parent = scene_place(scene, scene->bodies.items[body].parent, moment);
    return place_within(scene, body, moment, &parent);
}

void scene_place_next(const Scene *scene, int body, Moment moment, Placement *placements) {
    const Body *own = &scene->bodies.items[body];
    if (own->is_node)
        return;
    placements[body] = body == LEVEL_BODY
                           ? LEVEL_PLACEMENT
                           : place_within(scene, body, moment, &placements[own->parent]);
    if (own->figure >= 0)
        figure_place(scene, &scene->figures.items[own->figure], moment, &placements[body],
                     &placements[body + 1]);
}

void scene_place_all(const Scene *scene, Moment moment, Placement *placements) {
    for (int body = 0; body < (int)scene->bodies.count; body++)
        scene_place_next(scene, body, moment, placements);
}

int scene_find(const Scene *scene, const char *name, Report *report) {
    int track = rt_take_find(scene->take, KIND_ENTITY, name);
    if (track >= 0)
        return scene->body_of_track[track];
    Nearest nearest = {.wanted = name};
    EACH (body, scene->bodies) {
        if (body->track >= 0)
            rt_nearest_offer(&nearest, body->name);
    }
    rt_fail_absent(&nearest, "entity", report);
    return -1;
}

Box scene_bounds(const Scene *scene, int body) {
    return scene->bodies.items[body].family_bounds;
}

Vec3 scene_centre(const Scene *scene, int body, Moment moment) {
    Affine world = scene_place(scene, body, moment).world;
    return affine_point(&world, box_centre(scene_bounds(scene, body)));
}

double scene_size(const Scene *scene, int body) {
    return vec_length(
        vec_times(box_size(scene_bounds(scene, body)), scene->bodies.items[body].usual_scale));
}

int scene_busiest(const Scene *scene) {
    enum { STEPS = 127 }; // few enough that an hour costs little more than a minute
    size_t count = scene->bodies.count;
    double start = rt_take_start(scene->take), duration = rt_take_end(scene->take) - start;
    double *travelled = rt_alloc(count, sizeof *travelled);
    Pose *last = rt_alloc(count, sizeof *last);
    for (int step = 0; step <= STEPS; step++) {
        for (size_t body = 1; body < count; body++) {
            if (!body_is_free(&scene->bodies.items[body]))
                continue;
            Pose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track,
                                         moment_at(start + duration * step / STEPS));
            if (pose.exists && last[body].exists)
                travelled[body] += vec_distance(pose.position, last[body].position);
            last[body] = pose;
        }
    }
    int busiest = -1;
    for (int body = 1; body < (int)count; body++) {
        if (body_is_free(&scene->bodies.items[body]) &&
            (busiest < 0 || travelled[body] > travelled[busiest]))
            busiest = body;
    }
    free(travelled);
    free(last);
    return busiest;
}
