// Places a scene's bodies in the world, and finds and measures them. build.c creates the scene.
#include "scene/scene.h"

#include "base/statistics.h"
#include "scene/animated_instance.h"
#include "take/decode.h"

#define LEVEL_PLACEMENT ((Placement){.world = AFFINE_IDENTITY, .exists = true})

static Placement place_entity(const Scene *scene, int body, SampleTime time,
                              const Placement *parent) {
    if (!body_has_entity(&scene->bodies.items[body])) // a variant
        return *parent;
    EntityPose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track, time);
    Affine local = rt_affine_compose(pose.position, pose.rotation, pose.scale);
    return (Placement){.world = affine_mul(&parent->world, &local),
                       .exists = parent->exists && pose.exists};
}

// One node cannot be placed without posing its whole model.
static Placement place_model_node(const Scene *scene, int body, SampleTime time) {
    const AnimatedInstance *instance = scene_body_instance(scene, body);
    Placement root = scene_place_body(scene, instance->body, time);
    Placement *nodes = rt_alloc(instance->animated_model->model.nodes.count, sizeof *nodes);
    animated_instance_place_nodes(scene, instance, time, &root, nodes);
    Placement placement = nodes[body - animated_instance_node_body(instance, 0)];
    free(nodes);
    return placement;
}

Placement scene_place_body(const Scene *scene, int body, SampleTime time) {
    if (body == LEVEL_BODY)
        return LEVEL_PLACEMENT;
    if (scene->bodies.items[body].is_model_node)
        return place_model_node(scene, body, time);
    Placement parent = scene_place_body(scene, scene->bodies.items[body].parent, time);
    return place_entity(scene, body, time, &parent);
}

void scene_place_body_and_nodes(const Scene *scene, int body, SampleTime time,
                                Placement *placements) {
    if (scene->bodies.items[body].is_model_node)
        return;
    if (body == LEVEL_BODY) {
        placements[body] = LEVEL_PLACEMENT;
    } else {
        const Placement *parent = &placements[scene->bodies.items[body].parent];
        placements[body] = place_entity(scene, body, time, parent);
    }
    const AnimatedInstance *instance = scene_body_instance(scene, body);
    if (instance)
        animated_instance_place_nodes(scene, instance, time, &placements[body],
                                      &placements[animated_instance_node_body(instance, 0)]);
}

void scene_place_all_bodies(const Scene *scene, SampleTime time, Placement *placements) {
    for (int body = 0; body < (int)scene->bodies.count; body++)
        scene_place_body_and_nodes(scene, body, time, placements);
}

int scene_find_body(const Scene *scene, const char *entity_name, Report *report) {
    int track = rt_take_find(scene->take, KIND_ENTITY, entity_name);
    if (track >= 0)
        return scene->body_of_track[track];
    NameSuggestions suggestions = {.query = entity_name};
    EACH (body, scene->bodies) {
        if (body_has_entity(body))
            rt_suggestions_offer(&suggestions, body->name);
    }
    rt_fail_unknown_name(&suggestions, "entity", report);
    return -1;
}

Box scene_body_bounds(const Scene *scene, int body) {
    return scene->bodies.items[body].framing_bounds;
}

Vec3 scene_body_centre(const Scene *scene, int body, SampleTime time) {
    Affine world = scene_place_body(scene, body, time).world;
    return affine_transform_point(&world, box_centre(scene_body_bounds(scene, body)));
}

static double scaled_diagonal(Box box, Vec3 scale) {
    return vec_length(vec_mul_components(box_size(box), scale));
}

double scene_body_size(const Scene *scene, int body) {
    return scaled_diagonal(scene_body_bounds(scene, body), scene->bodies.items[body].typical_scale);
}

double scene_typical_entity_size(const Scene *scene) {
    const double default_size = 2; // about that of a person
    ARRAY(double) sizes = {0};
    EACH (body, scene->bodies) {
        double size = scaled_diagonal(body->bounds, body->typical_scale);
        if (body_has_entity(body) && body->parent == LEVEL_BODY && size > 0)
            PUSH(sizes, size);
    }
    double typical_size = sizes.count ? lower_median(sizes.items, sizes.count) : default_size;
    free(sizes.items);
    return typical_size;
}

// For each body, roughly how far it travels in the whole recording; 0 unless it is a root entity.
// The caller frees the array.
static double *measure_distances_travelled(const Scene *scene) {
    enum { STEPS = 127 }; // few enough that an hour costs little more than a minute
    size_t count = scene->bodies.count;
    double start = rt_take_start(scene->take);
    double duration = rt_take_end(scene->take) - start;
    double *distances = rt_alloc(count, sizeof *distances);
    EntityPose *previous_poses = rt_alloc(count, sizeof *previous_poses);
    for (int step = 0; step <= STEPS; step++) {
        SampleTime time = sample_time_at(start + duration * step / STEPS);
        for (size_t body = LEVEL_BODY + 1; body < count; body++) {
            if (!body_is_root_entity(&scene->bodies.items[body]))
                continue;
            EntityPose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track, time);
            if (pose.exists && previous_poses[body].exists)
                distances[body] += vec_distance(pose.position, previous_poses[body].position);
            previous_poses[body] = pose;
        }
    }
    free(previous_poses);
    return distances;
}

int scene_find_most_travelled_body(const Scene *scene) {
    double *distances = measure_distances_travelled(scene);
    int best_body = -1;
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (!body_is_root_entity(&scene->bodies.items[body]))
            continue;
        if (best_body < 0 || distances[body] > distances[best_body])
            best_body = body;
    }
    free(distances);
    return best_body;
}

bool scene_body_is_player(const Scene *scene, const Body *body) {
    if (body->track < 0 || !body_is_root_entity(body))
        return false;
    const Definition *entity = &rt_take_catalog(scene->take)->definitions.items[body->track];
    const EntityProperties properties = rt_entity_properties(&entity->properties);
    return properties.label || properties.camera;
}
