// Creates a scene: turns a take's level and entities into bodies, parts, lights and emitters.
//
// An entity may name a node of its parent's model: as its *joint*, which its poses then drive, or
// as its *socket*, which it rides on.
#include "scene/clouds.h"
#include "scene/default_stage.h"
#include "scene/instantiate.h"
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
    PlacementArray placements; // scratch space, with an entry for each body
} SceneBuilder;

static bool is_too_large(const SceneBuilder *builder) {
    return builder->node_and_part_count > MAX_NODES_AND_PARTS;
}

// All the instances of a model are counted when the first is met, so that a scene with too many is
// refused before they are made.
static void count_instances(SceneBuilder *builder, const char *model_name, const Prefab *prefab) {
    size_t instance_count = (size_t)rt_name_map_find(&builder->uncounted_instances, model_name);
    size_t node_count = prefab->animated_model->model.nodes.count;
    builder->node_and_part_count += instance_count * (node_count + prefab->parts.count);
    rt_name_map_set(&builder->uncounted_instances, model_name, 0);
}

static void add_shape(SceneBuilder *builder, int body, const EntityAppearance *appearance) {
    const EntityProperties *entity = appearance->properties;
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
    if (entity->shape == SHAPE_DECAL || entity->shape == SHAPE_FOG) {
        part.is_decal = true;
        part.fog_distance = entity->shape == SHAPE_FOG ? entity->fog_distance : 0;
        part.material.alpha_mode = ALPHA_BLEND;
    }
    appearance_apply_material(&part, appearance, entity->image ? NO_TINT : default_grey);
    scene_add_rigid_part(builder->scene, part);
}

// An entity whose model has nothing to draw gets a shape too, so that it can be seen.
static void add_model(SceneBuilder *builder, int body, const EntityAppearance *entity) {
    Scene *scene = builder->scene;
    const char *model_name = entity->properties->model;
    const Prefab *prefab = prefab_cache_get_model(&builder->prefabs, model_name, builder->report);
    count_instances(builder, model_name, prefab);
    if (is_too_large(builder))
        return;
    int animation_track = rt_take_find(scene->take, KIND_ANIMATION, scene->bodies.items[body].name);
    bool has_attachments = builder->has_attachments[scene->bodies.items[body].track];
    if (prefab->has_deformed_parts || prefab->has_driven_nodes || animation_track >= 0 ||
        has_attachments) {
        AnimatedInstance *instance =
            scene_add_animated_instance(scene, body, prefab, entity, &builder->placements);
        instance->animation_track = animation_track;
    } else {
        scene_add_rigid_instance(scene, body, prefab, entity);
    }
    if (!prefab->parts.count && !prefab->lights.count && !prefab->emitters.count)
        add_shape(builder, body, entity);
}

// Adds a model that the entity of `body` changes to.
static void add_variant(SceneBuilder *builder, int body, const EntityAppearance *entity) {
    Scene *scene = builder->scene;
    const char *model_name =
        rt_take_definition(scene->take, KIND_ASSET, entity->binding.model)->name;
    const Prefab *prefab = prefab_cache_get_model(&builder->prefabs, model_name, builder->report);
    builder->node_and_part_count += prefab->animated_model->model.nodes.count + prefab->parts.count;
    if (is_too_large(builder))
        return;
    int animation_track = rt_take_find(scene->take, KIND_ANIMATION, scene->bodies.items[body].name);
    if (!prefab->has_deformed_parts && animation_track < 0) {
        scene_add_rigid_instance(scene, body, prefab, entity);
        return;
    }
    const int variant = (int)scene->bodies.count;
    PUSH(scene->bodies, (Body){.name = "",
                               .track = -1,
                               .parent = body,
                               .bounds = BOX_EMPTY,
                               .next_variant = scene->bodies.items[body].next_variant});
    scene->bodies.items[body].next_variant = variant;
    scene_add_animated_instance(scene, variant, prefab, entity, &builder->placements)
        ->animation_track = animation_track;
}

// The models that an entity changes to, as far as its rows have been read.
typedef struct {
    const Take *take;
    int declared_model;
    ARRAY(int) models;
} VariantSearch;

static void note_model_of_row(void *user, int track, const double *row) {
    (void)track;
    VariantSearch *search = user;
    const double model = row[APPEARANCE_MODEL];
    if (!rt_take_definition(search->take, KIND_ASSET, model) || model == search->declared_model)
        return;
    EACH (found, search->models) {
        if (*found == model)
            return;
    }
    PUSH(search->models, (int)model);
}

static void add_variants(SceneBuilder *builder, int body, const EntityAppearance *declared) {
    VariantSearch search = {.take = builder->scene->take,
                            .declared_model = declared->binding.model};
    rt_take_visit_rows(builder->scene->take, declared->binding.track, note_model_of_row, &search);
    EACH (model, search.models) {
        const EntityAppearance variant = {
            .properties = declared->properties,
            .binding = {.track = declared->binding.track, .model = *model}};
        add_variant(builder, body, &variant);
    }
    free(search.models.items);
}

static void add_level(SceneBuilder *builder, const RecordingProperties *recording) {
    PUSH(builder->scene->bodies, (Body){.name = "",
                                        .track = -1,
                                        .parent = LEVEL_BODY,
                                        .bounds = BOX_EMPTY,
                                        .animated_instance = -1});
    if (recording->light_grid.image)
        PUSH(builder->scene->light_grids,
             (SceneLightGrid){.body = LEVEL_BODY, .properties = recording->light_grid});
    if (!recording->level)
        return;
    const Prefab *prefab = prefab_cache_get_level(&builder->prefabs, recording->level,
                                                  &builder->attached_level_nodes, builder->report);
    const EntityProperties default_properties = rt_entity_properties(&(Bytes){0});
    const EntityAppearance defaults = {.properties = &default_properties};
    bool has_moving_nodes = prefab->animated_model->model.nodes.count > 0;
    if (has_moving_nodes) {
        AnimatedInstance *instance = scene_add_animated_instance(builder->scene, LEVEL_BODY, prefab,
                                                                 &defaults, &builder->placements);
        instance->autoplays = true;
        instance->autoplays_once = recording->level_plays_once;
    } else {
        scene_add_rigid_instance(builder->scene, LEVEL_BODY, prefab, &defaults);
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

static void add_appearance(SceneBuilder *builder, int body, const EntityProperties *properties) {
    const Take *take = builder->scene->take;
    const int track = rt_take_find(take, KIND_APPEARANCE, builder->scene->bodies.items[body].name);
    EntityAppearance entity = {.properties = properties};
    if (track >= 0)
        entity.binding =
            (AppearanceBinding){.track = track,
                                .model = rt_take_find(take, KIND_ASSET, properties->model),
                                .is_declared_model = true};
    if (properties->model)
        add_model(builder, body, &entity);
    else if (properties->has_shape)
        add_shape(builder, body, &entity);
    if (track >= 0)
        add_variants(builder, body, &entity);
    appearance_add_light_and_emitter(&builder->prefabs, body, &entity);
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
    const Vec3 half_size = vec_scale(entity.bounds.size, 0.5);
    PUSH(scene->bodies, (Body){.name = definition->name,
                               .track = track,
                               .parent = node_body >= 0 ? node_body : parent,
                               .bounds = BOX_EMPTY,
                               .animated_instance = -1,
                               .is_view_model = entity.is_view_model && parent == LEVEL_BODY,
                               .has_declared_bounds = !isnan(entity.bounds.size.x),
                               .framing_bounds = {vec_sub(entity.bounds.centre, half_size),
                                                  vec_add(entity.bounds.centre, half_size)}});
    if (entity.light_grid.image)
        PUSH(scene->light_grids, (SceneLightGrid){.body = body, .properties = entity.light_grid});
    add_appearance(builder, body, &entity);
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
    EACH (emitter, scene->emitters) {
        if (emitter->kind == EFFECT_BEAM)
            emitter->end_body =
                emitter->end_body < 0 ? emitter->body : scene->body_of_track[emitter->end_body];
    }
    AlphaMode unused_alpha_mode;
    if (recording.weather.image)
        scene->weather_texture = prefab_cache_get_texture(
            &builder->prefabs, recording.weather.image, &unused_alpha_mode);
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
    scene->clouds = clouds_create(scene);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    EACH (part, scene->parts)
        free(part->probe_vertices.items);
    EACH (animated_model, scene->animated_models)
        animated_model_destroy(*animated_model);
    clouds_destroy(scene->clouds);
    model_free(&scene->assets);
    free(scene->bodies.items);
    free(scene->parts.items);
    free(scene->lights.items);
    free(scene->emitters.items);
    free(scene->light_grids.items);
    free(scene->animated_instances.items);
    free(scene->animated_models.items);
    free(scene->body_of_track);
    free(scene);
}
