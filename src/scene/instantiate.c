// Copies a prefab's parts, lights and emitters onto bodies.
#include "scene/instantiate.h"

#include <assert.h>

#include "scene/animated_instance.h"
#include "scene/appearance_playback.h"
#include "scene/deformer.h"
#include "scene/effects.h"
#include "scene/motion_cues.h"

static void grow_body_bounds(Scene *scene, int body, Box box) {
    Box *bounds = &scene->bodies.items[body].bounds;
    *bounds = rt_box_union(*bounds, box);
}

void scene_add_rigid_part(Scene *scene, MeshPart part) {
    PUSH(scene->parts, part);
    Box box = scene_part_primitive(scene, &part)->bounds;
    grow_body_bounds(scene, part.body, rt_box_transform(box, &part.local_transform));
}

// `emitter` has its body and its transform. `root` is the body of the whole model.
static void add_model_emitter(Scene *scene, Emitter emitter, int root,
                              const EntityAppearance *entity) {
    if (emitter.cue != CUE_NONE && body_has_entity(&scene->bodies.items[root]))
        emitter.cue_source = cue_source_for_body(scene, root);
    if (appearance_is_declared(&entity->binding))
        scene_add_emitter(scene, emitter, true);
}

void scene_add_rigid_instance(Scene *scene, int body, const Prefab *prefab,
                              const EntityAppearance *entity) {
    EACH (prefab_part, prefab->parts) {
        MeshPart part = *prefab_part;
        part.body = body;
        appearance_apply_material(&part, entity, UNIT_SCALE);
        scene_add_rigid_part(scene, part);
    }
    EACH (prefab_light, prefab->lights) {
        SceneLight light = *prefab_light;
        light.body = body;
        light.node = -1;
        light.appearance = entity->binding;
        PUSH(scene->lights, light);
    }
    EACH (prefab_emitter, prefab->emitters) {
        Emitter emitter = *prefab_emitter;
        emitter.body = body;
        add_model_emitter(scene, emitter, body, entity);
    }
}

// Gives an instance, and each of its nodes, the bounds that the parts from `first_part` on have in
// its rest pose. The instance must not have its animation track yet.
static void compute_rest_bounds(Scene *scene, const AnimatedInstance *instance, size_t first_part,
                                PlacementArray *scratch) {
    assert(instance->animation_track < 0);
    int root = instance->body;
    RESERVE(*scratch, scene->bodies.count);
    Placement *placements = scratch->items;
    placements[root] = (Placement){.world = AFFINE_IDENTITY};
    animated_instance_place_nodes(scene, instance, sample_time_at(0), &placements[root],
                                  &placements[animated_instance_node_body(instance, 0)]);
    Deformer deformer = {0};
    for (size_t i = first_part; i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        Box part_bounds = scene_part_primitive(scene, part)->bounds;
        if (part->is_deformed) {
            deformer_set_pose(&deformer, scene, part, placements, sample_time_at(0));
            part_bounds = deformer_compute_bounds(&deformer);
        }
        grow_body_bounds(scene, part->body, part_bounds);
        Box model_bounds = rt_box_transform(part_bounds, &placements[part->body].world);
        grow_body_bounds(scene, root, model_bounds);
        // A skinned mesh of the level has no body of its own for a camera to frame, so its first
        // joint gets its bounds.
        const Skin *skin = &instance->animated_model->model.nodes.items[part->node].skin;
        if (root == LEVEL_BODY && skin->count && part->body == root) {
            int joint_body = animated_instance_node_body(instance, skin->items[0].node);
            Affine to_joint = rt_affine_inverse(&placements[joint_body].world);
            grow_body_bounds(scene, joint_body, rt_box_transform(model_bounds, &to_joint));
        }
    }
    deformer_free(&deformer);
}

// Adds a part that follows a node of an instance's model.
static void add_animated_part(Scene *scene, const AnimatedInstance *instance, MeshPart part,
                              const EntityAppearance *entity) {
    const Node *node = &instance->animated_model->model.nodes.items[part.node];
    const Primitive *primitive = scene_part_primitive(scene, &part);
    // As in glTF, a skinned mesh is placed by its joints alone, and ignores its own node.
    bool is_skinned = node->skin.count && primitive->joints_per_vertex;
    part.body = is_skinned ? instance->body : animated_instance_node_body(instance, part.node);
    part.local_transform = AFFINE_IDENTITY;
    if (part.is_deformed)
        part.probe_vertices = deformer_choose_probe_vertices(primitive, node);
    appearance_apply_material(&part, entity, UNIT_SCALE);
    PUSH(scene->parts, part);
}

AnimatedInstance *scene_add_animated_instance(Scene *scene, int body, const Prefab *prefab,
                                              const EntityAppearance *entity,
                                              PlacementArray *scratch) {
    assert(body == (int)scene->bodies.count - 1); // so that its nodes' bodies follow it
    int index = (int)scene->animated_instances.count;
    PUSH(scene->animated_instances, (AnimatedInstance){.body = body,
                                                       .animation_track = -1,
                                                       .animated_model = prefab->animated_model});
    AnimatedInstance *instance = &scene->animated_instances.items[index];
    scene->bodies.items[body].animated_instance = index;
    EACH (node, prefab->animated_model->model.nodes) {
        PUSH(scene->bodies, (Body){.name = "",
                                   .track = -1,
                                   .parent = animated_instance_node_body(instance, node->parent),
                                   .bounds = BOX_EMPTY,
                                   .animated_instance = index,
                                   .is_model_node = true});
    }
    EACH (prefab_light, prefab->lights) {
        SceneLight light = *prefab_light;
        light.body = animated_instance_node_body(instance, light.node);
        if (light.node >= 0)
            light.local_transform = AFFINE_IDENTITY;
        light.appearance = entity->binding;
        PUSH(scene->lights, light);
    }
    EACH (prefab_emitter, prefab->emitters) {
        Emitter emitter = *prefab_emitter;
        // Following a node means posing the whole model for each particle.
        const bool follows_node =
            emitter.node >= 0 &&
            (emitter.cue == CUE_NONE || prefab->animated_model->model.animations.count);
        emitter.body = follows_node ? animated_instance_node_body(instance, emitter.node) : body;
        if (follows_node)
            emitter.local_transform = AFFINE_IDENTITY;
        add_model_emitter(scene, emitter, body, entity);
    }
    EACH (part, prefab->parts) {
        if (part->node < 0) // a part of the level that nothing moves
            scene_add_rigid_part(scene, *part);
    }
    size_t first_animated_part = scene->parts.count;
    EACH (part, prefab->parts) {
        if (part->node >= 0)
            add_animated_part(scene, instance, *part, entity);
    }
    compute_rest_bounds(scene, instance, first_animated_part, scratch);
    if (prefab->has_driven_nodes && body_has_entity(&scene->bodies.items[body]))
        instance->cue_source = cue_source_for_body(scene, body);
    return instance;
}
