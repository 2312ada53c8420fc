// Turns a scene's bodies, mesh parts, lights and ground into glTF nodes. A body is anything with a
// transform: the level, an entity, or one node of an animated model. The default stage is the
// ground and the placeholder shapes that a recording with no level gets.
#include "export/scene_nodes.h"

#include <assert.h>

#include "scene/appearance_playback.h"
#include "scene/default_stage.h"

enum { NO_PARENT_NODE = -1, NO_MESH = -1 };

// glTF's lights are in lux and candelas, and Blender divides by this to get its watts.
static const double LUMENS_PER_WATT = 683;
// How far the ground reaches from the origin, as a multiple of the default stage's extent.
static const double GROUND_REACH = 20;

typedef struct {
    Model *model;
    const Scene *scene;
    size_t first_image; // the index in the model of the scene's first image
    SceneNodes nodes;
} SceneNodeBuilder;

static int body_node(const SceneNodeBuilder *builder, int body) {
    return builder->nodes.first_body_node + body;
}

static bool materials_are_equal(const Material *a, const Material *b) {
    return vec_distance(a->base_color, b->base_color) == 0 && a->opacity == b->opacity &&
           materials_shade_alike(a, b);
}

// The images of `material` are indices into the scene's. Other programs do not know staged shading,
// so it is left out.
static int find_or_add_material(SceneNodeBuilder *builder, Material material) {
    material.staged = NULL;
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        MaterialTexture *texture = &material.textures[slot];
        texture->image = texture->is_present ? texture->image + (int)builder->first_image : 0;
    }
    Model *model = builder->model;
    for (size_t i = 0; i < model->materials.count; i++) {
        if (materials_are_equal(&model->materials.items[i], &material))
            return (int)i;
    }
    return model_add_material(model, material);
}

// Each mesh has one primitive, and the two have the same index. Primitives that borrow the same
// array of vertices, with the same material, share a mesh.
static int find_or_add_mesh(Model *model, Primitive primitive) {
    assert(model->meshes.count == model->primitives.count);
    for (size_t i = 0; i < model->primitives.count; i++) {
        const Primitive *other = &model->primitives.items[i];
        if (other->vertices.items == primitive.vertices.items &&
            other->material == primitive.material)
            return (int)i;
    }
    PUSH(model->meshes, (Mesh){.first_primitive = model->primitives.count, .primitive_count = 1});
    PUSH(model->primitives, primitive);
    return (int)model->meshes.count - 1;
}

static const char *body_node_name(const Scene *scene, int body_index) {
    const Body *body = &scene->bodies.items[body_index];
    const char *name = body_index == LEVEL_BODY ? "world" : body->name;
    // A model's node that no recorded entity drives has no track, and no name but the model's.
    if (body->is_model_node && body->track < 0) {
        const AnimatedInstance *instance = scene_body_instance(scene, body_index);
        const int source_node = body_index - animated_instance_node_body(instance, 0);
        name = instance->animated_model->model.nodes.items[source_node].name;
    }
    return name && *name ? name : "node";
}

static void add_body(SceneNodeBuilder *builder, int body) {
    const Scene *scene = builder->scene;
    const Node node = {
        .name = rt_copy_text(body_node_name(scene, body)),
        .parent = body == LEVEL_BODY ? NO_PARENT_NODE
                                     : body_node(builder, scene->bodies.items[body].parent),
        .mesh = NO_MESH,
        .local_transform = AFFINE_IDENTITY,
    };
    model_adopt_node(builder->model, node);
}

// Copies the skin of a deformed part, with the nodes of the scene's bodies as its joints.
static Skin copy_skin(const SceneNodeBuilder *builder, const MeshPart *part) {
    const AnimatedInstance *instance = scene_body_instance(builder->scene, part->body);
    Skin skin = {0};
    EACH (joint, instance->animated_model->model.nodes.items[part->node].skin) {
        const int node = body_node(builder, animated_instance_node_body(instance, joint->node));
        PUSH(skin, (Joint){.node = node, .inverse_bind = joint->inverse_bind});
    }
    return skin;
}

static void add_mesh_part(SceneNodeBuilder *builder, const MeshPart *part) {
    Primitive primitive = *scene_part_primitive(builder->scene, part);
    if (!primitive.indices.count || part->is_decal ||
        builder->scene->bodies.items[part->body].is_view_model ||
        !appearance_is_declared(&part->appearance))
        return;
    Model *model = builder->model;
    const int parent = body_node(builder, part->body);
    Node node = {
        .name = rt_format("%s mesh", model->nodes.items[parent].name),
        .parent = parent,
        .local_transform = part->local_transform,
        .casts_no_shadow = part->casts_no_shadow,
        .is_billboard = part->is_billboard,
    };
    if (part->is_deformed && primitive.joints_per_vertex)
        node.skin = copy_skin(builder, part);
    if (!node.skin.count)
        primitive.joints_per_vertex = 0;
    if (!part->is_deformed)
        primitive.morph_target_count = 0;
    primitive.material = find_or_add_material(builder, part->material);
    node.mesh = find_or_add_mesh(model, primitive);
    const int node_index = model_adopt_node(model, node);
    if (primitive.morph_target_count)
        PUSH(builder->nodes.morphed_nodes,
             (MorphedNode){.part = part,
                           .node = node_index,
                           .morph_target_count = primitive.morph_target_count});
}

// The default stage's ground is drawn by a shader, so a large square of one colour stands for it.
static void add_ground(SceneNodeBuilder *builder) {
    static Vertex corners[] = {
        {.position = {-1, 0, -1}, .normal = {0, 1, 0}, .color = {1, 1, 1, 1}},
        {.position = {-1, 0, 1}, .normal = {0, 1, 0}, .color = {1, 1, 1, 1}},
        {.position = {1, 0, 1}, .normal = {0, 1, 0}, .color = {1, 1, 1, 1}},
        {.position = {1, 0, -1}, .normal = {0, 1, 0}, .color = {1, 1, 1, 1}},
    };
    static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const Vec3 colors[] = {[GROUND_GRID] = {0.18, 0.19, 0.21},
                                  [GROUND_LAND] = {0.1, 0.14, 0.05},
                                  [GROUND_SEA] = {0.01, 0.05, 0.1},
                                  [GROUND_TERRAIN] = {0.1, 0.14, 0.05}};
    Material material = MATERIAL_DEFAULT;
    material.base_color = colors[builder->scene->environment.ground];
    const Primitive square = {
        .vertices = {.items = corners, .count = COUNT_OF(corners)},
        .indices = {.items = indices, .count = COUNT_OF(indices)},
        .material = find_or_add_material(builder, material),
        .bounds = {.min = {-1, 0, -1}, .max = {1, 0, 1}},
    };
    const DefaultStage stage = default_stage_fit_flat(builder->scene);
    const double half_width = GROUND_REACH * stage.extent;
    const Node node = {
        .name = rt_copy_text("ground"),
        .parent = body_node(builder, LEVEL_BODY),
        .mesh = find_or_add_mesh(builder->model, square),
        .local_transform = rt_affine_compose((Vec3){0, stage.ground_height, 0}, QUAT_IDENTITY,
                                             (Vec3){half_width, 1, half_width}),
    };
    model_adopt_node(builder->model, node);
}

static void add_light(SceneNodeBuilder *builder, const char *name, int body, Affine local_transform,
                      Light light) {
    light.color = vec_scale(light.color, LUMENS_PER_WATT);
    const Node node = {
        .name = rt_copy_text(name),
        .parent = body_node(builder, body),
        .mesh = NO_MESH,
        .local_transform = local_transform,
        .light = light,
    };
    model_adopt_node(builder->model, node);
}

static void add_sun(SceneNodeBuilder *builder) {
    const Environment *environment = &builder->scene->environment;
    const Quat rotation = rt_quat_look_along(vec_scale(environment->to_sun, -1));
    add_light(builder, "sun", LEVEL_BODY, rt_affine_compose((Vec3){0}, rotation, UNIT_SCALE),
              (Light){.kind = LIGHT_DIRECTIONAL, .color = environment->sun_color});
}

SceneNodes scene_nodes_add(Model *model, const Scene *scene, bool includes_stage) {
    SceneNodeBuilder builder = {
        .model = model,
        .scene = scene,
        .first_image = model->images.count,
        .nodes = {.first_body_node = (int)model->nodes.count},
    };
    const bool has_stage = includes_stage && scene->environment.uses_default_stage;
    for (int body = 0; body < (int)scene->bodies.count; body++)
        add_body(&builder, body);
    EACH (image, scene->assets.images)
        PUSH(model->images, *image);
    EACH (part, scene->parts) {
        // A stand-in is the default stage's placeholder for an entity that has no mesh. A halo is a
        // transparent billboard, such as the glow around a lamp.
        if ((has_stage || !part->is_stand_in) && !part->is_halo)
            add_mesh_part(&builder, part);
    }
    EACH (light, scene->lights) {
        if (light->level_source == LIGHT_LEVEL_EFFECT ||
            !appearance_is_declared(&light->appearance))
            continue;
        Light lamp = light->light;
        if (light->level_source == LIGHT_LEVEL_RECORDED)
            lamp.color = vec_scale(lamp.color, light->declared_intensity);
        add_light(&builder, "lamp", light->body, light->local_transform, lamp);
    }
    if (has_stage)
        add_ground(&builder);
    add_sun(&builder);
    return builder.nodes;
}

void scene_nodes_free_model(Model *model) {
    // With these counts at zero, model_free frees the two arrays but not their borrowed contents.
    model->primitives.count = 0;
    model->images.count = 0;
    model_free(model);
}
