#include "export/scene_nodes.h"

#include "scene/default_stage.h"

void transform_keys_add_sample(TransformKeys *movement, double time, Transform now, bool is_frame) {
    double values[3][4];
    vec_store(now.position, values[ANIMATION_PATH_TRANSLATION]);
    quat_store(now.rotation, values[ANIMATION_PATH_ROTATION]);
    vec_store(now.scale, values[ANIMATION_PATH_SCALE]);
    for (int path = 0; path < 3; path++)
        key_reducer_add_sample(&movement->keys[path], time, values[path], is_frame);
}

void transform_keys_finish(TransformKeys *movement, Model *model, int node, bool whole) {
    Affine *local = &model->nodes.items[node].local_transform;
    for (KeyReducer *keys = movement->keys; keys < movement->keys + 3; keys++) {
        bool wanted = key_reducer_has_motion(keys) || (whole && keys->times.count);
        key_reducer_finish(keys, model->animations.items, node, wanted);
        Transform rest;
        if (wanted && !rt_affine_decompose(local, &rest.position, &rest.rotation, &rest.scale))
            *local = rt_affine_compose(rest.position, rest.rotation,
                                       rest.scale); // what moves cannot shear
    }
}

static bool materials_match(const Material *a, const Material *b) {
    bool match = vec_distance(a->base_color, b->base_color) == 0 &&
                 vec_distance(a->emissive, b->emissive) == 0 && a->opacity == b->opacity &&
                 a->metallic == b->metallic && a->roughness == b->roughness &&
                 a->specular == b->specular && a->alpha_mode == b->alpha_mode &&
                 a->alpha_cutoff == b->alpha_cutoff && a->is_unlit == b->is_unlit &&
                 a->is_double_sided == b->is_double_sided && a->normal_scale == b->normal_scale &&
                 a->occlusion_strength == b->occlusion_strength;
    for (const MaterialTexture *x = a->textures, *y = b->textures;
         match && x < a->textures + TEXTURE_SLOT_COUNT; x++, y++)
        match = x->is_present == y->is_present && x->image == y->image &&
                x->uses_second_uv == y->uses_second_uv && x->wrap[0] == y->wrap[0] &&
                x->wrap[1] == y->wrap[1] && x->is_pixelated == y->is_pixelated;
    return match;
}

static int material_for(Model *model, Material material, size_t first_image) {
    for (MaterialTexture *map = material.textures; map < material.textures + TEXTURE_SLOT_COUNT;
         map++)
        map->image = map->is_present ? map->image + (int)first_image : 0;
    EACH (known, model->materials) {
        if (materials_match(known, &material))
            return (int)(known - model->materials.items);
    }
    return model_add_material(model, material);
}

// Each mesh is one primitive, and so has its number.
static int mesh_for(Model *model, Primitive primitive) {
    EACH (known, model->primitives) {
        if (known->vertices.items == primitive.vertices.items &&
            known->material == primitive.material)
            return (int)(known - model->primitives.items);
    }
    PUSH(model->meshes, (Mesh){model->primitives.count, 1});
    PUSH(model->primitives, primitive);
    return (int)model->meshes.count - 1;
}

static void add_part(SceneNodes *replica, Model *model, const MeshPart *part, size_t first_image) {
    const Scene *scene = replica->scene;
    const Body *body = &scene->bodies.items[part->body];
    Primitive primitive = scene->assets.primitives.items[part->primitive];
    if (!primitive.indices.count)
        return;
    primitive.material = material_for(model, part->material, first_image);
    Node node = {
        replica->first_node + part->body, .local_transform = part->local_transform,
        .casts_no_shadow = part->casts_no_shadow, .is_billboard = part->is_billboard,
        .name = rt_format("%s mesh", model->nodes.items[replica->first_node + part->body].name)};
    if (part->is_deformed && primitive.joints_per_vertex) {
        const AnimatedInstance *figure = &scene->animated_instances.items[body->animated_instance];
        EACH (joint, figure->animated_model->model.nodes.items[part->node].skin)
            PUSH(node.skin,
                 (Joint){replica->first_node + animated_instance_node_body(figure, joint->node),
                         joint->inverse_bind});
    }
    primitive.joints_per_vertex = node.skin.count ? primitive.joints_per_vertex : 0;
    primitive.morph_target_count = part->is_deformed ? primitive.morph_target_count : 0;
    node.mesh = mesh_for(model, primitive);
    int number = model_adopt_node(model, node);
    if (primitive.morph_target_count)
        PUSH(replica->morphings,
             (MorphKeys){part, number, {ANIMATION_PATH_WEIGHTS, primitive.morph_target_count}});
}

static void add_ground(const SceneNodes *replica, Model *model) {
    static Vertex corners[] = {{{-1, 0, -1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{-1, 0, 1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{1, 0, 1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{1, 0, -1}, {0, 1, 0}, .color = {1, 1, 1, 1}}};
    static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const Vec3 colors[] = {[GROUND_GRID] = {0.18, 0.19, 0.21},
                                  [GROUND_LAND] = {0.1, 0.14, 0.05},
                                  [GROUND_SEA] = {0.01, 0.05, 0.1}};
    DefaultStage stage = default_stage_fit(replica->scene);
    Material material = MATERIAL_DEFAULT;
    material.base_color = colors[replica->scene->environment.ground];
    Primitive square = {{corners, COUNT_OF(corners)},
                        {indices, COUNT_OF(indices)},
                        material_for(model, material, 0),
                        {{-1, 0, -1}, {1, 0, 1}}};
    double reach = 20 * stage.extent;
    model_adopt_node(model, (Node){replica->first_node, mesh_for(model, square),
                                   rt_affine_compose((Vec3){0, stage.ground_height, 0},
                                                     QUAT_IDENTITY, (Vec3){reach, 1, reach}),
                                   .name = rt_copy_text("ground")});
}

static const char *name_of(const Scene *scene, int number) {
    const Body *body = &scene->bodies.items[number];
    const char *name = number == LEVEL_BODY ? "world" : body->name;
    if (body->is_model_node && body->track < 0) {
        const AnimatedInstance *figure = &scene->animated_instances.items[body->animated_instance];
        name = figure->animated_model->model.nodes
                   .items[number - animated_instance_node_body(figure, 0)]
                   .name;
    }
    return name && *name ? name : "node";
}

// glTF's lights are in lux and candelas, and Blender divides by this to get its watts.
static Light in_lumens(Light light) {
    light.color = vec_scale(light.color, 683);
    return light;
}

SceneNodes scene_nodes_build(const Scene *scene, bool wants_stage, Model *model) {
    size_t count = scene->bodies.count, first_image = model->images.count;
    SceneNodes replica = {scene, (int)model->nodes.count, rt_alloc(count, sizeof(TransformKeys)),
                          .placements = rt_alloc(count, sizeof(Placement))};
    bool staged = wants_stage && scene->environment.uses_default_stage;
    for (int body = 0; body < (int)count; body++) {
        replica.movements[body] = MOVEMENT_EMPTY;
        model_adopt_node(model,
                         (Node){body ? replica.first_node + scene->bodies.items[body].parent : -1,
                                -1, AFFINE_IDENTITY, .name = rt_copy_text(name_of(scene, body))});
    }
    EACH (image, scene->assets.images)
        PUSH(model->images, *image);
    EACH (part, scene->parts) {
        if ((staged || !part->is_stand_in) && !part->is_halo)
            add_part(&replica, model, part, first_image);
    }
    EACH (lamp, scene->lights)
        model_adopt_node(model,
                         (Node){replica.first_node + lamp->body, -1, lamp->local_transform,
                                .light = in_lumens(lamp->light), .name = rt_copy_text("lamp")});
    if (staged)
        add_ground(&replica, model);
    const Environment *environment = &scene->environment;
    model_adopt_node(
        model,
        (Node){replica.first_node, -1,
               rt_affine_compose((Vec3){0}, rt_quat_look_along(vec_scale(environment->to_sun, -1)),
                                 UNIT_SCALE),
               .light = in_lumens((Light){LIGHT_DIRECTIONAL, environment->sun_color}),
               .name = rt_copy_text("sun")});
    return replica;
}

// What does not exist has no size, and stays where it was. A node rests as it is first seen.
static void pose_body(SceneNodes *replica, Model *model, int body, double time, bool is_shown,
                      bool is_frame) {
    TransformKeys *movement = &replica->movements[body];
    const Placement *own = &replica->placements[body],
                    *parent = body ? &replica->placements[replica->scene->bodies.items[body].parent]
                                   : own;
    if (is_shown && parent->exists) {
        Affine to_parent = rt_affine_inverse(&parent->world),
               local = affine_mul(&to_parent, &own->world);
        Transform *now = &movement->latest;
        bool is_seen = own->exists && affine_determinant(&local) != 0;
        if (is_seen && !movement->has_rest)
            model->nodes.items[replica->first_node + body].local_transform = local;
        movement->has_rest |= is_seen;
        if (is_seen)
            rt_affine_decompose(&local, &now->position, &now->rotation, &now->scale);
        else
            now->scale = (Vec3){0};
    } else if (body == LEVEL_BODY) {
        movement->latest.scale = (Vec3){0};
    } else if (!movement->keys->times.count) {
        return; // what carries it is out of sight
    }
    transform_keys_add_sample(movement, time, movement->latest, is_frame);
}

void scene_nodes_add_sample(SceneNodes *replica, Model *model, double time,
                            const SampleTime *moment, bool is_frame) {
    if (moment)
        scene_place_all_bodies(replica->scene, *moment, replica->placements);
    for (int body = 0; body < (int)replica->scene->bodies.count; body++)
        pose_body(replica, model, body, time, moment, is_frame);
    EACH (morphing, replica->morphings) {
        SampleTime when = moment ? *moment : sample_time_at(0);
        deformer_set_pose(&replica->bend, replica->scene, morphing->part, replica->placements,
                          when);
        key_reducer_add_sample(&morphing->keys, time, replica->bend.morph_weights.items, is_frame);
    }
}

void scene_nodes_finish(SceneNodes *replica, Model *model) {
    for (int body = 0; body < (int)replica->scene->bodies.count; body++)
        transform_keys_finish(&replica->movements[body], model, replica->first_node + body,
                              !replica->movements[body].has_rest);
    EACH (morphing, replica->morphings)
        key_reducer_finish(&morphing->keys, model->animations.items, morphing->node,
                           morphing->keys.times.count);
    free(replica->movements);
    free(replica->morphings.items);
    free(replica->placements);
    deformer_free(&replica->bend);
}

void scene_nodes_free_model(Model *model) {
    model->primitives.count = model->images.count = 0;
    model_free(model);
}
