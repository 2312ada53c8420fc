// Creates a scene: turns a take's level and entities into bodies, parts, lights and emitters.
//
// An entity may name a node of its parent's model: as its *joint*, which its poses then drive, or
// as its *socket*, which it rides on.
#include <assert.h>

#include "scene/animated_instance.h"
#include "scene/appearance.h"
#include "scene/default_stage.h"
#include "scene/deformer.h"
#include "scene/precompute.h"
#include "take/decode.h"

enum { MAX_NODES_AND_PARTS = 1 << 22 }; // over all entities' models

static const Vec3 NO_TINT = {1, 1, 1};

typedef struct {
    Scene *scene;
    Report *report;
    PrefabCache prefabs;
    // For each entity's track: whether another entity names a joint or socket of its model.
    bool *has_attachments;
    NameMap attached_level_nodes; // the level's nodes that entities name as a joint or socket
    // For each model: how many entities have it and are not yet in `node_and_part_count`.
    NameMap uncounted_instances;
    size_t node_and_part_count;
    ARRAY(Placement) placements; // scratch space, with an entry for each body
} SceneBuilder;

static bool is_too_large(const SceneBuilder *builder) {
    return builder->node_and_part_count > MAX_NODES_AND_PARTS;
}

static void grow_body_bounds(Scene *scene, int body, Box box) {
    Box *bounds = &scene->bodies.items[body].bounds;
    *bounds = rt_box_union(*bounds, box);
}

static void add_rigid_part(Scene *scene, MeshPart part) {
    PUSH(scene->parts, part);
    Box box = scene_part_primitive(scene, &part)->bounds;
    grow_body_bounds(scene, part.body, rt_box_transform(box, &part.local_transform));
}

// Attaches all of a prefab to one body, in its rest pose.
static void add_rigid_instance(Scene *scene, int body, const Prefab *prefab,
                               const EntityProperties *entity) {
    EACH (prefab_part, prefab->parts) {
        MeshPart part = *prefab_part;
        part.body = body;
        appearance_apply_material(&part, entity, NO_TINT);
        add_rigid_part(scene, part);
    }
    EACH (prefab_light, prefab->lights) {
        SceneLight light = *prefab_light;
        light.body = body;
        light.node = -1;
        PUSH(scene->lights, light);
    }
}

// Gives an instance, and each of its nodes, the bounds that the parts from `first_part` on have in
// its rest pose. The instance must not have its animation track yet.
static void compute_rest_bounds(SceneBuilder *builder, const AnimatedInstance *instance,
                                size_t first_part) {
    assert(instance->animation_track < 0);
    Scene *scene = builder->scene;
    int root = instance->body;
    RESERVE(builder->placements, scene->bodies.count);
    Placement *placements = builder->placements.items;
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
                              const EntityProperties *entity) {
    const Node *node = &instance->animated_model->model.nodes.items[part.node];
    const Primitive *primitive = scene_part_primitive(scene, &part);
    // As in glTF, a skinned mesh is placed by its joints alone, and ignores its own node.
    bool is_skinned = node->skin.count && primitive->joints_per_vertex;
    part.body = is_skinned ? instance->body : animated_instance_node_body(instance, part.node);
    part.local_transform = AFFINE_IDENTITY;
    if (part.is_deformed)
        part.probe_vertices = deformer_choose_probe_vertices(primitive, node);
    appearance_apply_material(&part, entity, NO_TINT);
    PUSH(scene->parts, part);
}

// Attaches a prefab to `body`, and gives each of its nodes a body too. The instance is returned in
// its rest pose, for the caller to say what animates it. It is valid until the next one is added.
static AnimatedInstance *add_animated_instance(SceneBuilder *builder, int body,
                                               const Prefab *prefab,
                                               const EntityProperties *entity) {
    Scene *scene = builder->scene;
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
        PUSH(scene->lights, light);
    }
    EACH (part, prefab->parts) {
        if (part->node < 0) // a part of the level that nothing moves
            add_rigid_part(scene, *part);
    }
    size_t first_animated_part = scene->parts.count;
    EACH (part, prefab->parts) {
        if (part->node >= 0)
            add_animated_part(scene, instance, *part, entity);
    }
    compute_rest_bounds(builder, instance, first_animated_part);
    return instance;
}

// All the instances of a model are counted when the first is met, so that a scene with too many is
// refused before they are made.
static void count_instances(SceneBuilder *builder, const char *model_name, const Prefab *prefab) {
    size_t instance_count = (size_t)rt_name_map_find(&builder->uncounted_instances, model_name);
    size_t node_count = prefab->animated_model->model.nodes.count;
    builder->node_and_part_count += instance_count * (node_count + prefab->parts.count);
    rt_name_map_set(&builder->uncounted_instances, model_name, 0);
}

static void add_shape(SceneBuilder *builder, int body, const EntityProperties *entity) {
    const Vec3 default_grey = {0.6, 0.6, 0.6};
    // One unit mesh is scaled to every size, except for a capsule, whose ends must stay round.
    Vec3 mesh_size = UNIT_SCALE, scale = entity->size;
    if (entity->shape == SHAPE_CAPSULE) {
        mesh_size = entity->size;
        scale = UNIT_SCALE;
    } else if (entity->shape == SHAPE_PLANE) {
        scale.y = 1;
    } else if (entity->shape == SHAPE_QUAD) {
        scale.z = 1;
    }
    MeshPart part =
        prefab_cache_get_shape(&builder->prefabs, entity->shape, mesh_size)->parts.items[0];
    part.body = body;
    part.local_transform = rt_affine_compose((Vec3){0}, QUAT_IDENTITY, scale);
    part.material.is_double_sided = entity->shape == SHAPE_QUAD;
    appearance_apply_image(&builder->prefabs, &part, entity);
    appearance_apply_material(&part, entity, entity->image ? NO_TINT : default_grey);
    add_rigid_part(builder->scene, part);
}

// An entity whose model has nothing to draw gets a shape too, so that it can be seen.
static void add_model(SceneBuilder *builder, int body, const EntityProperties *entity) {
    Scene *scene = builder->scene;
    const Prefab *prefab =
        prefab_cache_get_model(&builder->prefabs, entity->model, builder->report);
    count_instances(builder, entity->model, prefab);
    if (is_too_large(builder))
        return;
    int animation_track = rt_take_find(scene->take, KIND_ANIMATION, scene->bodies.items[body].name);
    bool has_attachments = builder->has_attachments[scene->bodies.items[body].track];
    if (prefab->has_deformed_parts || animation_track >= 0 || has_attachments) {
        AnimatedInstance *instance = add_animated_instance(builder, body, prefab, entity);
        instance->animation_track = animation_track;
    } else {
        add_rigid_instance(scene, body, prefab, entity);
    }
    if (!prefab->parts.count && !prefab->lights.count)
        add_shape(builder, body, entity);
}

static void add_level(SceneBuilder *builder, const RecordingProperties *recording) {
    PUSH(builder->scene->bodies, (Body){.name = "",
                                        .track = -1,
                                        .parent = LEVEL_BODY,
                                        .bounds = BOX_EMPTY,
                                        .animated_instance = -1});
    if (!recording->level)
        return;
    const Prefab *prefab = prefab_cache_get_level(&builder->prefabs, recording->level,
                                                  &builder->attached_level_nodes, builder->report);
    const EntityProperties defaults = rt_entity_properties(&(Bytes){0});
    bool has_moving_nodes = prefab->animated_model->model.nodes.count > 0;
    if (has_moving_nodes) {
        AnimatedInstance *instance = add_animated_instance(builder, LEVEL_BODY, prefab, &defaults);
        instance->autoplays = true;
        instance->autoplays_once = recording->level_plays_once;
    } else {
        add_rigid_instance(builder->scene, LEVEL_BODY, prefab, &defaults);
    }
}

// The node of its parent's model that an entity drives or is attached to, or NULL.
static const char *attachment_node_name(const EntityProperties *entity) {
    return entity->joint ? entity->joint : entity->socket;
}

// The body of a node of `parent`'s model. If there is none, warns and returns -1.
static int find_node_body(const SceneBuilder *builder, const char *entity_name, int parent,
                          const char *node_name) {
    const Scene *scene = builder->scene;
    const AnimatedInstance *instance = scene_body_instance(scene, parent);
    NameSuggestions suggestions = {.query = node_name};
    if (instance) {
        const Model *model = &instance->animated_model->model;
        int node_index = model_find_node(model, node_name);
        if (node_index >= 0)
            return animated_instance_node_body(instance, node_index);
        EACH (node, model->nodes) {
            if (node->name)
                rt_suggestions_offer(&suggestions, node->name);
        }
    }
    const char *parent_name = parent == LEVEL_BODY ? "the level" : scene->bodies.items[parent].name;
    if (suggestions.best)
        rt_warn(builder->report,
                "\"%s\": the model of \"%s\" has no node \"%s\"; the nearest name is \"%s\"",
                entity_name, parent_name, node_name, suggestions.best);
    else
        rt_warn(builder->report,
                "\"%s\" names the node \"%s\", but \"%s\" has no model with named nodes",
                entity_name, node_name, parent_name);
    return -1;
}

// A joint entity gets no new body: it takes over that of the node which it drives.
static void bind_joint_entity(Scene *scene, int track, const char *name, int node_body) {
    double start = rt_take_start(scene->take);
    RowSpan rows = rt_take_rows(scene->take, track, start, start);
    Body *body = &scene->bodies.items[node_body];
    body->name = name;
    body->track = track;
    body->first_row_flags = rows.count ? row_flags(rows.first) : 0;
    scene->body_of_track[track] = node_body;
}

// Adds an entity, after its ancestors, unless it has been added. Returns its body.
static int add_entity(SceneBuilder *builder, int track) {
    Scene *scene = builder->scene;
    bool is_added = scene->body_of_track[track] != LEVEL_BODY; // the array starts as all LEVEL_BODY
    if (is_added)
        return scene->body_of_track[track];
    const Definition *definition = &rt_take_catalog(scene->take)->definitions.items[track];
    const EntityProperties entity = rt_entity_properties(&definition->properties);
    int parent_track = rt_take_find(scene->take, KIND_ENTITY, entity.parent);
    int parent = parent_track < 0 ? LEVEL_BODY : add_entity(builder, parent_track);

    const char *node_name = attachment_node_name(&entity);
    int node_body = node_name ? find_node_body(builder, definition->name, parent, node_name) : -1;
    if (node_body >= 0 && entity.joint) {
        bind_joint_entity(scene, track, definition->name, node_body);
        return node_body;
    }

    int body = (int)scene->bodies.count;
    scene->body_of_track[track] = body;
    PUSH(scene->bodies, (Body){.name = definition->name,
                               .track = track,
                               .parent = node_body >= 0 ? node_body : parent,
                               .bounds = BOX_EMPTY,
                               .animated_instance = -1});
    if (entity.model)
        add_model(builder, body, &entity);
    else if (entity.has_shape)
        add_shape(builder, body, &entity);
    appearance_add_light_and_emitter(scene, body, &entity);
    return body;
}

// Notes what must be known before any model is instantiated: how often each is used, and which
// nodes other entities refer to.
static void note_entity_references(SceneBuilder *builder, const Definition *definition) {
    const EntityProperties entity = rt_entity_properties(&definition->properties);
    if (entity.model) {
        int count = rt_name_map_find(&builder->uncounted_instances, entity.model);
        rt_name_map_set(&builder->uncounted_instances, entity.model, count < 0 ? 1 : count + 1);
    }
    const char *node_name = attachment_node_name(&entity);
    if (!node_name)
        return;
    int parent_track = rt_take_find(builder->scene->take, KIND_ENTITY, entity.parent);
    if (parent_track >= 0)
        builder->has_attachments[parent_track] = true;
    else
        rt_name_map_set(&builder->attached_level_nodes, node_name, 0);
}

static bool populate_scene(SceneBuilder *builder) {
    Scene *scene = builder->scene;
    const Catalog *catalog = rt_take_catalog(scene->take);
    const RecordingProperties recording = rt_recording_properties(rt_take_header(scene->take));
    scene->environment = environment_from_recording(&recording);
    EACH (definition, catalog->definitions) {
        if (definition->kind == KIND_ENTITY)
            note_entity_references(builder, definition);
    }
    add_level(builder, &recording);
    for (int track = 0; track < (int)catalog->definitions.count; track++) {
        if (catalog->definitions.items[track].kind == KIND_ENTITY)
            add_entity(builder, track);
        if (is_too_large(builder))
            return rt_fail(
                builder->report,
                "%s: its entities' models come to %zu nodes and parts or more; the limit is %d",
                rt_take_name(scene->take), builder->node_and_part_count, MAX_NODES_AND_PARTS);
    }
    default_stage_add_stand_ins(&builder->prefabs);
    return true;
}

Scene *scene_create(Take *take, Report *report) {
    size_t track_count = rt_take_catalog(take)->definitions.count;
    Scene *scene = rt_alloc(1, sizeof *scene);
    scene->take = take;
    scene->body_of_track = rt_alloc(track_count, sizeof(int));
    SceneBuilder builder = {.scene = scene,
                            .report = report,
                            .prefabs = {.scene = scene},
                            .has_attachments = rt_alloc(track_count, sizeof(bool))};
    bool ok = populate_scene(&builder);
    prefab_cache_free(&builder.prefabs);
    free(builder.has_attachments);
    rt_name_map_free(&builder.attached_level_nodes);
    rt_name_map_free(&builder.uncounted_instances);
    free(builder.placements.items);
    if (!ok) {
        scene_destroy(scene);
        return NULL;
    }
    scene_precompute(scene);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    EACH (part, scene->parts)
        free(part->probe_vertices.items);
    EACH (animated_model, scene->animated_models)
        animated_model_destroy(*animated_model);
    model_free(&scene->assets);
    free(scene->bodies.items);
    free(scene->parts.items);
    free(scene->lights.items);
    free(scene->emitters.items);
    free(scene->animated_instances.items);
    free(scene->animated_models.items);
    free(scene->body_of_track);
    free(scene);
}
