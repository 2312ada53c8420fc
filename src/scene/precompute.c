// Derives the fields of a scene that summarise its bodies and parts.
#include "scene/precompute.h"

#include "base/sort.h"
#include "base/statistics.h"

enum { SCALE_SAMPLE_COUNT = 5 };

static int compare_by_length(const void *first, const void *second) {
    double a = vec_length(*(const Vec3 *)first), b = vec_length(*(const Vec3 *)second);
    return (a > b) - (a < b);
}

// Of the body's scales in the samples at which it exists, returns the one of median length, so that
// growing in or shrinking away does not count. If it exists in none, returns the longest. The
// samples are `stride` placements apart.
static Vec3 choose_typical_scale(const Placement *samples, size_t stride) {
    Vec3 all_scales[SCALE_SAMPLE_COUNT], existing_scales[SCALE_SAMPLE_COUNT];
    size_t existing_count = 0;
    for (size_t i = 0; i < SCALE_SAMPLE_COUNT; i++) {
        const Placement *sample = &samples[i * stride];
        all_scales[i] = (Vec3){vec_length(sample->world.x), vec_length(sample->world.y),
                               vec_length(sample->world.z)};
        if (sample->exists)
            existing_scales[existing_count++] = all_scales[i];
    }
    if (!existing_count) {
        stable_sort(all_scales, SCALE_SAMPLE_COUNT, sizeof(Vec3), compare_by_length);
        return all_scales[SCALE_SAMPLE_COUNT - 1];
    }
    const Vec3 *median_scale =
        upper_median_item(existing_scales, existing_count, sizeof(Vec3), compare_by_length);
    return *median_scale;
}

static void compute_typical_scales(Scene *scene) {
    size_t body_count = scene->bodies.count;
    Placement *placements = rt_alloc(SCALE_SAMPLE_COUNT * body_count, sizeof *placements);
    double start = rt_take_start(scene->take);
    double duration = rt_take_end(scene->take) - start;
    for (size_t i = 0; i < SCALE_SAMPLE_COUNT; i++) {
        double time = start + duration * ((double)i + 0.5) / SCALE_SAMPLE_COUNT;
        scene_place_all_bodies(scene, sample_time_at(time), placements + i * body_count);
    }
    for (size_t body = 0; body < body_count; body++)
        scene->bodies.items[body].typical_scale =
            choose_typical_scale(placements + body, body_count);
    free(placements);
}

// From a body's space into its parent's, when the recording starts. A node is at rest.
static Affine initial_local_transform(const Scene *scene, int body) {
    if (scene->bodies.items[body].is_model_node) {
        const AnimatedInstance *instance = scene_body_instance(scene, body);
        int node = body - animated_instance_node_body(instance, 0);
        return instance->animated_model->model.nodes.items[node].local_transform;
    }
    if (!body_has_entity(&scene->bodies.items[body])) // a variant
        return AFFINE_IDENTITY;
    SampleTime start = sample_time_at(rt_take_start(scene->take));
    EntityPose pose = rt_sample_entity(scene->take, scene->bodies.items[body].track, start);
    return rt_affine_compose(pose.position, pose.rotation, pose.scale);
}

static void compute_framing_bounds(Scene *scene) {
    EACH (body, scene->bodies) {
        if (!body->has_declared_bounds)
            body->framing_bounds = body->bounds;
    }
    // Children come after their parents, so each is complete before it is added to its parent.
    for (int body = (int)scene->bodies.count - 1; body > LEVEL_BODY; body--) {
        const Body *child = &scene->bodies.items[body];
        Body *parent = &scene->bodies.items[child->parent];
        if (!box_is_empty(parent->bounds) || parent->has_declared_bounds)
            continue;
        Affine to_parent = initial_local_transform(scene, body);
        parent->framing_bounds = rt_box_union(parent->framing_bounds,
                                              rt_box_transform(child->framing_bounds, &to_parent));
    }
}

// Works backwards, so that each body's lists are in ascending order.
static void link_parts_and_lights(Scene *scene) {
    EACH (body, scene->bodies) {
        body->first_part = END_OF_LIST;
        body->first_light = END_OF_LIST;
    }
    for (size_t i = scene->parts.count; i > 0; i--) {
        MeshPart *part = &scene->parts.items[i - 1];
        Body *body = &scene->bodies.items[part->body];
        part->next_part = body->first_part;
        body->first_part = i - 1;
    }
    for (size_t i = scene->lights.count; i > 0; i--) {
        SceneLight *light = &scene->lights.items[i - 1];
        Body *body = &scene->bodies.items[light->body];
        light->next_light = body->first_light;
        body->first_light = i - 1;
    }
}

static void summarise_parts(Scene *scene) {
    EACH (part, scene->parts) {
        if (!part->material.is_unlit || part->material.staged)
            scene->has_lit_parts = true;
        if (part->is_deformed || part->appearance.track || material_is_animated(&part->material))
            scene->has_animated_parts = true;
    }
    EACH (light, scene->lights)
        scene->has_animated_parts |= light->level_source != LIGHT_LEVEL_CONSTANT;
}

void scene_precompute(Scene *scene) {
    EACH (body, scene->bodies) // each comes after its parent
        body->is_view_model |= scene->bodies.items[body->parent].is_view_model;
    link_parts_and_lights(scene);
    summarise_parts(scene);
    compute_framing_bounds(scene);
    compute_typical_scales(scene);
}
