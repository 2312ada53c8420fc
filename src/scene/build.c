// Turns a take's declarations into bodies and parts.
#include "base/word_list.h"
#include "scene/animated_instance.h"
#include "scene/appearance.h"
#include "scene/default_stage.h"
#include "scene/deformer.h"
#include "scene/precompute.h"
#include "take/declarations.h"

enum { MOST_PIECES = 1 << 22 };

typedef struct {
    Scene *scene;
    Report *report;
    PrefabCache kits;
    bool *has_riders;    // by track: another entity names a joint or a socket of this one
    NameMap level_nodes; // that entities name
    NameMap wearers;     // by model: how many entities have it, until they are counted in `pieces`
    size_t pieces;
    ARRAY(Placement) placements; // by body: scratch space for measuring a figure
} Builder;

static void grow_bounds(Scene *scene, int body, Box box) {
    scene->bodies.items[body].bounds = rt_box_union(scene->bodies.items[body].bounds, box);
}

static void add_part(Scene *scene, MeshPart part) {
    PUSH(scene->parts, part);
    Box box = scene->assets.primitives.items[part.primitive].bounds;
    grow_bounds(scene, part.body, rt_box_transform(box, &part.local_transform));
}

static void add_rigid(Scene *scene, int body, const Prefab *kit, const Bytes *props) {
    EACH (source, kit->parts) {
        MeshPart part = *source;
        part.body = body;
        appearance_apply_material(&part, props, UNIT_SCALE);
        add_part(scene, part);
    }
    EACH (lamp, kit->lights)
        PUSH(scene->lights, (SceneLight){body, -1, lamp->local_transform, lamp->light});
}

// A figure's bounds are those of its rest pose, whatever the recording does with it.
static void measure_figure(Builder *builder, int body, size_t first_part) {
    Scene *scene = builder->scene;
    const AnimatedInstance *figure =
        &scene->animated_instances.items[scene->bodies.items[body].animated_instance];
    RESERVE(builder->placements, scene->bodies.count);
    Placement *placements = builder->placements.items;
    placements[body] = (Placement){.world = AFFINE_IDENTITY};
    animated_instance_place_nodes(scene, figure, sample_time_at(0), &placements[body],
                                  &placements[body + 1]);
    Deformer bend = {0};
    for (size_t i = first_part; i < scene->parts.count; i++) {
        const MeshPart *part = &scene->parts.items[i];
        const Primitive *primitive = &scene->assets.primitives.items[part->primitive];
        Box box = primitive->bounds;
        if (part->is_deformed) {
            Vertex *vertices = rt_alloc(primitive->vertices.count, sizeof *vertices);
            deformer_set_pose(&bend, scene, part, placements, sample_time_at(0));
            box = deformer_deform_vertices(&bend, vertices);
            free(vertices);
        }
        grow_bounds(scene, part->body, box);
        box = rt_box_transform(box, &placements[part->body].world);
        grow_bounds(scene, body, box);
        // In a level, a skinned mesh is filmed through its first joint.
        const Skin *skin = &figure->animated_model->model.nodes.items[part->node].skin;
        if (body == LEVEL_BODY && skin->count && part->body == body) {
            int root = animated_instance_node_body(figure, skin->items[0].node);
            Affine into_root = rt_affine_inverse(&placements[root].world);
            grow_bounds(scene, root, rt_box_transform(box, &into_root));
        }
    }
    deformer_free(&bend);
}

// `body` must be the latest.
static void add_figure(Builder *builder, int body, const Prefab *kit, const Bytes *props,
                       int track) {
    Scene *scene = builder->scene;
    const Model *model = &kit->animated_model->model;
    int number = scene->bodies.items[body].animated_instance = (int)scene->animated_instances.count;
    const AnimatedInstance figure = {body, -1, kit->animated_model};
    PUSH(scene->animated_instances, figure);
    EACH (node, model->nodes)
        PUSH(scene->bodies, (Body){"", -1, animated_instance_node_body(&figure, node->parent),
                                   BOX_EMPTY, number, .is_model_node = true});
    EACH (lamp, kit->lights)
        PUSH(scene->lights,
             (SceneLight){animated_instance_node_body(&figure, lamp->node), lamp->node,
                          lamp->node < 0 ? lamp->local_transform : AFFINE_IDENTITY, lamp->light});
    EACH (part, kit->parts) {
        if (part->node < 0)
            add_part(scene, *part);
    }
    size_t first_part = scene->parts.count;
    EACH (source, kit->parts) {
        if (source->node < 0)
            continue;
        MeshPart part = *source;
        const Node *node = &model->nodes.items[part.node];
        const Primitive *primitive = &scene->assets.primitives.items[part.primitive];
        // A skin's joints place it, and its own node has no say.
        part.body = node->skin.count && primitive->joints_per_vertex
                        ? body
                        : animated_instance_node_body(&figure, part.node);
        part.local_transform = AFFINE_IDENTITY;
        if (part.is_deformed)
            part.probe_vertices = deformer_choose_probe_vertices(primitive, node);
        appearance_apply_material(&part, props, UNIT_SCALE);
        PUSH(scene->parts, part);
    }
    measure_figure(builder, body, first_part);
    scene->animated_instances.items[number].animation_track = track;
}

// Returns false if the model has nothing to draw.
static bool add_model(Builder *builder, int body, const char *name, const Bytes *props) {
    Scene *scene = builder->scene;
    const Body *own = &scene->bodies.items[body];
    const Prefab *kit = prefab_cache_get_model(&builder->kits, name, builder->report);
    // All who wear it are counted at the first, so that too many are refused before they are made.
    builder->pieces += (size_t)rt_name_map_find(&builder->wearers, name) *
                       (kit->animated_model->model.nodes.count + kit->parts.count);
    rt_name_map_set(&builder->wearers, name, 0);
    if (builder->pieces > MOST_PIECES)
        return true;
    int animation = rt_take_find(scene->take, KIND_ANIMATION, own->name);
    if (kit->has_deformed_parts || animation >= 0 || builder->has_riders[own->track])
        add_figure(builder, body, kit, props, animation);
    else
        add_rigid(scene, body, kit, props);
    return kit->parts.count + kit->lights.count > 0;
}

static void add_level(Builder *builder, const char *name) {
    Scene *scene = builder->scene;
    const Prefab *kit =
        prefab_cache_get_level(&builder->kits, name, &builder->level_nodes, builder->report);
    if (!kit->animated_model->model.nodes.count) {
        add_rigid(scene, LEVEL_BODY, kit, &(Bytes){0});
        return;
    }
    add_figure(builder, LEVEL_BODY, kit, &(Bytes){0}, -1);
    scene->animated_instances.items[0].autoplays = true;
    scene->animated_instances.items[0].autoplays_once =
        rt_properties_get_boolean(rt_take_header(scene->take), "level_once", false);
}

static void add_shape(Builder *builder, int body, const Bytes *props) {
    int shape = rt_choices_find(rt_shape_names, rt_properties_get_text(props, "shape"));
    bool has_image = rt_properties_get_text(props, "image") != NULL;
    if (shape < 0)
        shape = has_image ? SHAPE_QUAD : SHAPE_BOX;
    Vec3 size = rt_properties_get_vector(
        props, "size", vec_scale(UNIT_SCALE, rt_properties_get_number(props, "size", 1)));
    // One mesh serves every size, except that a capsule's ends must stay round.
    Vec3 built = shape == SHAPE_CAPSULE ? size : UNIT_SCALE;
    Vec3 stretch = shape == SHAPE_CAPSULE ? UNIT_SCALE : size;
    if (shape == SHAPE_PLANE)
        stretch.y = 1;
    if (shape == SHAPE_QUAD)
        stretch.z = 1;
    MeshPart part = prefab_cache_get_shape(&builder->kits, (Shape)shape, built)->parts.items[0];
    part.body = body;
    part.local_transform = rt_affine_compose((Vec3){0}, QUAT_IDENTITY, stretch);
    part.material.is_double_sided = shape == SHAPE_QUAD;
    appearance_apply_image(&builder->kits, &part, props);
    appearance_apply_material(&part, props, vec_scale(UNIT_SCALE, has_image ? 1 : 0.6));
    add_part(builder->scene, part);
}

static bool wants_shape(const Bytes *props) {
    return rt_properties_get_text(props, "shape") || rt_properties_get_text(props, "color") ||
           rt_properties_get_text(props, "image") ||
           rt_properties_get_number(props, "size", -1) >= 0 ||
           rt_properties_get_vector(props, "size", (Vec3){-1}).x >= 0;
}

static const char *node_name(const Bytes *props) {
    const char *joint = rt_properties_get_text(props, "joint");
    return joint ? joint : rt_properties_get_text(props, "socket");
}

static int parent_track(const Take *take, const Definition *entity) {
    return rt_take_find(take, KIND_ENTITY, rt_properties_get_text(&entity->properties, "parent"));
}

// The body of the node that an entity names in its parent's model, or else, with a warning, -1.
static int find_node(const Builder *builder, const Definition *entity, int parent) {
    const char *name = node_name(&entity->properties);
    const Body *owner = &builder->scene->bodies.items[parent];
    const char *whose = parent == LEVEL_BODY ? "the level" : owner->name;
    NameSuggestions nearest = {name};
    if (owner->animated_instance >= 0) {
        const AnimatedInstance *figure =
            &builder->scene->animated_instances.items[owner->animated_instance];
        int found = model_find_node(&figure->animated_model->model, name);
        if (found >= 0)
            return animated_instance_node_body(figure, found);
        EACH (node, figure->animated_model->model.nodes) {
            if (node->name)
                rt_suggestions_offer(&nearest, node->name);
        }
    }
    if (nearest.best)
        rt_warn(builder->report,
                "\"%s\": the model of \"%s\" has no node \"%s\"; the nearest name is \"%s\"",
                entity->name, whose, name, nearest.best);
    else
        rt_warn(builder->report,
                "\"%s\" names the node \"%s\", but \"%s\" has no model with named nodes",
                entity->name, name, whose);
    return -1;
}

// A joint entity is the node's own body.
static int add_joint(Scene *scene, int track, const char *name, int node) {
    double start = rt_take_start(scene->take);
    RowSpan rows = rt_take_rows(scene->take, track, start, start);
    Body *body = &scene->bodies.items[node];
    body->name = name;
    body->track = track;
    body->first_row_flags = rows.count ? row_flags(rows.first) : 0;
    return scene->body_of_track[track] = node;
}

// Adds the entity's ancestors first.
static int add_entity(Builder *builder, int track) {
    Scene *scene = builder->scene;
    if (track < 0 || scene->body_of_track[track])
        return track < 0 ? LEVEL_BODY : scene->body_of_track[track];
    const Definition *entity = &rt_take_catalog(scene->take)->definitions.items[track];
    int parent = add_entity(builder, parent_track(scene->take, entity));
    int node = node_name(&entity->properties) ? find_node(builder, entity, parent) : -1;
    if (node >= 0 && rt_properties_get_text(&entity->properties, "joint"))
        return add_joint(scene, track, entity->name, node);
    int body = scene->body_of_track[track] = (int)scene->bodies.count;
    PUSH(scene->bodies, (Body){entity->name, track, node >= 0 ? node : parent, BOX_EMPTY, -1});
    const char *model = rt_properties_get_text(&entity->properties, "model");
    if (model ? !add_model(builder, body, model, &entity->properties)
              : wants_shape(&entity->properties))
        add_shape(builder, body, &entity->properties);
    appearance_add_light_and_emitter(scene, body, &entity->properties);
    return body;
}

static void survey_entity(Builder *builder, const Definition *entity) {
    const char *model = rt_properties_get_text(&entity->properties, "model"),
               *node = node_name(&entity->properties);
    int parent = parent_track(builder->scene->take, entity);
    if (model) {
        int others = rt_name_map_find(&builder->wearers, model);
        rt_name_map_set(&builder->wearers, model, others < 0 ? 1 : others + 1);
    }
    if (node && parent >= 0)
        builder->has_riders[parent] = true;
    else if (node)
        rt_name_map_set(&builder->level_nodes, node, 0);
}

Scene *scene_create(Take *take, Report *report) {
    const Catalog *catalog = rt_take_catalog(take);
    size_t count = catalog->definitions.count;
    Scene *scene = rt_alloc(1, sizeof *scene);
    scene->take = take;
    scene->environment = environment_from_take(take);
    scene->body_of_track = rt_alloc(count, sizeof(int));
    Builder builder = {scene, report, {scene}, rt_alloc(count, sizeof(bool))};
    EACH (entity, catalog->definitions) {
        if (entity->kind == KIND_ENTITY)
            survey_entity(&builder, entity);
    }
    PUSH(scene->bodies, (Body){"", -1, LEVEL_BODY, BOX_EMPTY, -1});
    const char *level = rt_properties_get_text(rt_take_header(take), "level");
    if (level)
        add_level(&builder, level);
    for (size_t i = 0; builder.pieces <= MOST_PIECES && i < count; i++) {
        if (catalog->definitions.items[i].kind == KIND_ENTITY)
            add_entity(&builder, (int)i);
    }
    if (builder.pieces <= MOST_PIECES)
        default_stage_add_stand_ins(&builder.kits);
    rt_name_map_free(&builder.wearers);
    prefab_cache_free(&builder.kits);
    rt_name_map_free(&builder.level_nodes);
    free(builder.has_riders);
    free(builder.placements.items);
    if (builder.pieces > MOST_PIECES) {
        rt_fail(report,
                "%s: its entities' models come to %zu nodes and parts or more; the limit is %d",
                rt_take_name(take), builder.pieces, MOST_PIECES);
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
    EACH (puppet, scene->animated_models) {
        free((*puppet)->name);
        model_free(&(*puppet)->model);
        rt_name_map_free(&(*puppet)->missing_animations);
        free(*puppet);
    }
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
