// Posing a scene, and finding things in it.
#include "scene/scene.h"

#include "scene/animated_instance.h"

#define LEVEL_PLACEMENT ((Placement){AFFINE_IDENTITY, true})

static Placement place_within(const Scene *scene, int body, SampleTime moment,
                              const Placement *parent) {
    EntityPose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track, moment);
    Affine local = rt_affine_compose(pose.position, pose.rotation, pose.scale);
    return (Placement){affine_mul(&parent->world, &local), parent->exists && pose.exists};
}

static Placement place_node(const Scene *scene, int body, SampleTime moment) {
    const AnimatedInstance *figure =
        &scene->animated_instances.items[scene->bodies.items[body].animated_instance];
    Placement own = scene_place_body(scene, figure->body, moment);
    Placement *nodes = rt_alloc(figure->animated_model->model.nodes.count, sizeof *nodes);
    animated_instance_place_nodes(scene, figure, moment, &own, nodes);
    Placement placement = nodes[body - animated_instance_node_body(figure, 0)];
    free(nodes);
    return placement;
}

Placement scene_place_body(const Scene *scene, int body, SampleTime moment) {
    if (body == LEVEL_BODY)
        return LEVEL_PLACEMENT;
    if (scene->bodies.items[body].is_model_node)
        return place_node(scene, body, moment);
    Placement parent = scene_place_body(scene, scene->bodies.items[body].parent, moment);
    return place_within(scene, body, moment, &parent);
}

void scene_place_body_and_nodes(const Scene *scene, int body, SampleTime moment,
                                Placement *placements) {
    const Body *own = &scene->bodies.items[body];
    if (own->is_model_node)
        return;
    placements[body] = body == LEVEL_BODY
                           ? LEVEL_PLACEMENT
                           : place_within(scene, body, moment, &placements[own->parent]);
    if (own->animated_instance >= 0)
        animated_instance_place_nodes(scene,
                                      &scene->animated_instances.items[own->animated_instance],
                                      moment, &placements[body], &placements[body + 1]);
}

void scene_place_all_bodies(const Scene *scene, SampleTime moment, Placement *placements) {
    for (int body = 0; body < (int)scene->bodies.count; body++)
        scene_place_body_and_nodes(scene, body, moment, placements);
}

int scene_find_body(const Scene *scene, const char *name, Report *report) {
    int track = rt_take_find(scene->take, KIND_ENTITY, name);
    if (track >= 0)
        return scene->body_of_track[track];
    NameSuggestions nearest = {.query = name};
    EACH (body, scene->bodies) {
        if (body->track >= 0)
            rt_suggestions_offer(&nearest, body->name);
    }
    rt_fail_unknown_name(&nearest, "entity", report);
    return -1;
}

Box scene_body_bounds(const Scene *scene, int body) {
    return scene->bodies.items[body].framing_bounds;
}

Vec3 scene_body_centre(const Scene *scene, int body, SampleTime moment) {
    Affine world = scene_place_body(scene, body, moment).world;
    return affine_transform_point(&world, box_centre(scene_body_bounds(scene, body)));
}

double scene_body_size(const Scene *scene, int body) {
    return vec_length(vec_mul_components(box_size(scene_body_bounds(scene, body)),
                                         scene->bodies.items[body].typical_scale));
}

int scene_find_most_travelled_body(const Scene *scene) {
    enum { STEPS = 127 }; // few enough that an hour costs little more than a minute
    size_t count = scene->bodies.count;
    double start = rt_take_start(scene->take), duration = rt_take_end(scene->take) - start;
    double *travelled = rt_alloc(count, sizeof *travelled);
    EntityPose *last = rt_alloc(count, sizeof *last);
    for (int step = 0; step <= STEPS; step++) {
        for (size_t body = 1; body < count; body++) {
            if (!body_is_root_entity(&scene->bodies.items[body]))
                continue;
            EntityPose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track,
                                               sample_time_at(start + duration * step / STEPS));
            if (pose.exists && last[body].exists)
                travelled[body] += vec_distance(pose.position, last[body].position);
            last[body] = pose;
        }
    }
    int busiest = -1;
    for (int body = 1; body < (int)count; body++) {
        if (body_is_root_entity(&scene->bodies.items[body]) &&
            (busiest < 0 || travelled[body] > travelled[busiest]))
            busiest = body;
    }
    free(travelled);
    free(last);
    return busiest;
}
