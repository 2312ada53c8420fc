#include "export/replica.h"

#include "scene/stage.h"

void movement_add(Movement *movement, double time, Transform now, bool is_frame) {
    double values[3][4];
    vec_store(now.position, values[PATH_POSITION]);
    quat_store(now.rotation, values[PATH_ROTATION]);
    vec_store(now.scale, values[PATH_SCALE]);
    for (int path = 0; path < 3; path++)
        keys_add(&movement->keys[path], time, values[path], is_frame);
}

void movement_finish(Movement *movement, Model *model, int node, bool whole) {
    Affine *local = &model->nodes.items[node].local;
    for (Keys *keys = movement->keys; keys < movement->keys + 3; keys++) {
        bool wanted = keys_change(keys) || (whole && keys->times.count);
        keys_finish(keys, model->animations.items, node, wanted);
        Transform rest;
        if (wanted && !rt_affine_split(local, &rest.position, &rest.rotation, &rest.scale))
            *local = rt_affine(rest.position, rest.rotation, rest.scale); // what moves cannot shear
    }
}

static bool materials_match(const Material *a, const Material *b) {
    bool match = vec_distance(a->color, b->color) == 0 && vec_distance(a->glow, b->glow) == 0 &&
                 a->opacity == b->opacity && a->metallic == b->metallic &&
                 a->roughness == b->roughness && a->specular == b->specular &&
                 a->alpha == b->alpha && a->cutoff == b->cutoff && a->unlit == b->unlit &&
                 a->two_sided == b->two_sided && a->normal_scale == b->normal_scale &&
                 a->occlusion_strength == b->occlusion_strength;
    for (const Map *x = a->maps, *y = b->maps; match && x < a->maps + MAP_KINDS; x++, y++)
        match = x->given == y->given && x->image == y->image && x->second_uv == y->second_uv &&
                x->wrap[0] == y->wrap[0] && x->wrap[1] == y->wrap[1] &&
                x->pixelated == y->pixelated;
    return match;
}

static int material_for(Model *model, Material material, size_t first_image) {
    for (Map *map = material.maps; map < material.maps + MAP_KINDS; map++)
        map->image = map->given ? map->image + (int)first_image : 0;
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

static void add_part(Replica *replica, Model *model, const Part *part, size_t first_image) {
    const Scene *scene = replica->scene;
    const Body *body = &scene->bodies.items[part->body];
    Primitive primitive = scene->art.primitives.items[part->primitive];
    if (!primitive.indices.count)
        return;
    primitive.material = material_for(model, part->material, first_image);
    Node node = {
        replica->first_node + part->body, .local = part->local, .shadowless = part->shadowless,
        .billboard = part->billboard,
        .name = rt_format("%s mesh", model->nodes.items[replica->first_node + part->body].name)};
    if (part->bends && primitive.pulls_each) {
        const Figure *figure = &scene->figures.items[body->figure];
        EACH (joint, figure->puppet->model.nodes.items[part->node].skin)
            PUSH(node.skin, (Joint){replica->first_node + figure_body(figure, joint->node),
                                    joint->inverse_bind});
    }
    primitive.pulls_each = node.skin.count ? primitive.pulls_each : 0;
    primitive.morphs = part->bends ? primitive.morphs : 0;
    node.mesh = mesh_for(model, primitive);
    int number = model_add_node(model, node);
    if (primitive.morphs)
        PUSH(replica->morphings, (Morphing){part, number, {PATH_WEIGHTS, primitive.morphs}});
}

static void add_ground(const Replica *replica, Model *model) {
    static Vertex corners[] = {{{-1, 0, -1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{-1, 0, 1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{1, 0, 1}, {0, 1, 0}, .color = {1, 1, 1, 1}},
                               {{1, 0, -1}, {0, 1, 0}, .color = {1, 1, 1, 1}}};
    static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const Vec3 colors[] = {[GROUND_GRID] = {0.18, 0.19, 0.21},
                                  [GROUND_LAND] = {0.1, 0.14, 0.05},
                                  [GROUND_SEA] = {0.01, 0.05, 0.1}};
    Stage stage = stage_fit(replica->scene);
    Material material = MATERIAL_DEFAULT;
    material.color = colors[replica->scene->environment.ground];
    Primitive square = {{corners, COUNT_OF(corners)},
                        {indices, COUNT_OF(indices)},
                        material_for(model, material, 0),
                        {{-1, 0, -1}, {1, 0, 1}}};
    double reach = 20 * stage.extent;
    model_add_node(
        model, (Node){replica->first_node, mesh_for(model, square),
                      rt_affine((Vec3){0, stage.ground, 0}, QUAT_IDENTITY, (Vec3){reach, 1, reach}),
                      .name = rt_copy_text("ground")});
}

static const char *name_of(const Scene *scene, int number) {
    const Body *body = &scene->bodies.items[number];
    const char *name = number == LEVEL_BODY ? "world" : body->name;
    if (body->is_node && body->track < 0) {
        const Figure *figure = &scene->figures.items[body->figure];
        name = figure->puppet->model.nodes.items[number - figure_body(figure, 0)].name;
    }
    return name && *name ? name : "node";
}

// glTF's lights are in lux and candelas, and Blender divides by this to get its watts.
static Light in_lumens(Light light) {
    light.color = vec_scale(light.color, 683);
    return light;
}

Replica replica_build(const Scene *scene, bool wants_stage, Model *model) {
    size_t count = scene->bodies.count, first_image = model->images.count;
    Replica replica = {scene, (int)model->nodes.count, rt_alloc(count, sizeof(Movement)),
                       .placements = rt_alloc(count, sizeof(Placement))};
    bool staged = wants_stage && scene->environment.is_bare;
    for (int body = 0; body < (int)count; body++) {
        replica.movements[body] = MOVEMENT_EMPTY;
        model_add_node(model,
                       (Node){body ? replica.first_node + scene->bodies.items[body].parent : -1, -1,
                              AFFINE_IDENTITY, .name = rt_copy_text(name_of(scene, body))});
    }
    EACH (image, scene->art.images)
        PUSH(model->images, *image);
    EACH (part, scene->parts) {
        if ((staged || !part->staged) && !part->is_halo)
            add_part(&replica, model, part, first_image);
    }
    EACH (lamp, scene->lamps)
        model_add_node(model,
                       (Node){replica.first_node + lamp->body, -1, lamp->local,
                              .light = in_lumens(lamp->light), .name = rt_copy_text("lamp")});
    if (staged)
        add_ground(&replica, model);
    const Environment *environment = &scene->environment;
    model_add_node(
        model,
        (Node){replica.first_node, -1,
               rt_affine((Vec3){0}, rt_quat_look(vec_scale(environment->to_sun, -1)), UNIT_SCALE),
               .light = in_lumens((Light){LIGHT_SUN, environment->sun}),
               .name = rt_copy_text("sun")});
    return replica;
}

// What does not exist has no size, and stays where it was. A node rests as it is first seen.
static void pose_body(Replica *replica, Model *model, int body, double time, bool is_shown,
                      bool is_frame) {
    Movement *movement = &replica->movements[body];
    const Placement *own = &replica->placements[body],
                    *parent = body ? &replica->placements[replica->scene->bodies.items[body].parent]
                                   : own;
    if (is_shown && parent->exists) {
        Affine to_parent = rt_affine_inverse(&parent->world),
               local = affine_mul(&to_parent, &own->world);
        Transform *now = &movement->latest;
        bool is_seen = own->exists && affine_determinant(&local) != 0;
        if (is_seen && !movement->has_rest)
            model->nodes.items[replica->first_node + body].local = local;
        movement->has_rest |= is_seen;
        if (is_seen)
            rt_affine_split(&local, &now->position, &now->rotation, &now->scale);
        else
            now->scale = (Vec3){0};
    } else if (body == LEVEL_BODY) {
        movement->latest.scale = (Vec3){0};
    } else if (!movement->keys->times.count) {
        return; // what carries it is out of sight
    }
    movement_add(movement, time, movement->latest, is_frame);
}

void replica_pose(Replica *replica, Model *model, double time, const Moment *moment,
                  bool is_frame) {
    if (moment)
        scene_place_all(replica->scene, *moment, replica->placements);
    for (int body = 0; body < (int)replica->scene->bodies.count; body++)
        pose_body(replica, model, body, time, moment, is_frame);
    EACH (morphing, replica->morphings) {
        Moment when = moment ? *moment : moment_at(0);
        bend_set(&replica->bend, replica->scene, morphing->part, replica->placements, when);
        keys_add(&morphing->keys, time, replica->bend.weights.items, is_frame);
    }
}

void replica_finish(Replica *replica, Model *model) {
    for (int body = 0; body < (int)replica->scene->bodies.count; body++)
        movement_finish(&replica->movements[body], model, replica->first_node + body,
                        !replica->movements[body].has_rest);
    EACH (morphing, replica->morphings)
        keys_finish(&morphing->keys, model->animations.items, morphing->node,
                    morphing->keys.times.count);
    free(replica->movements);
    free(replica->morphings.items);
    free(replica->placements);
    bend_free(&replica->bend);
}

void replica_release(Model *model) {
    model->primitives.count = model->images.count = 0;
    model_free(model);
}
