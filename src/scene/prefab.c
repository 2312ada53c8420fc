// Loads models, shapes and images into a scene's assets, each once.
#include "scene/prefab.h"

#include "model/effect_keys.h"
#include "model/gltf.h"
#include "model/image.h"
#include "model/stages.h"
#include "model/stand_ins.h"
#include "scene/effects.h"

// Adds a part for each primitive of a node. Their indices are those that the model's primitives and
// images will have once they are appended to `assets`.
static void add_node_parts(Prefab *prefab, const Model *assets, int node_index,
                           Affine rest_transform) {
    const Model *model = &prefab->animated_model->model;
    const Node *node = &model->nodes.items[node_index];
    Mesh mesh = model_node_mesh(model, node);
    for (size_t i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count; i++) {
        const Primitive *primitive = &model->primitives.items[i];
        Material material = model->materials.items[primitive->material];
        for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
            material.textures[slot].image += (int)assets->images.count;
        if (primitive->topology != TOPOLOGY_TRIANGLES) { // lines and points have no side to light
            material.is_unlit = true;
            material.transmission = 0;
        }
        bool is_skinned = primitive->joints_per_vertex && node->skin.count;
        MeshPart part = {.primitive = assets->primitives.count + i,
                         .material = material,
                         .local_transform = rest_transform,
                         .casts_no_shadow =
                             node->casts_no_shadow || primitive->topology != TOPOLOGY_TRIANGLES,
                         .node = node_index,
                         .is_deformed = is_skinned || primitive->morph_target_count,
                         .is_billboard = node->is_billboard,
                         .is_halo = node->is_billboard && material.alpha_mode >= ALPHA_BLEND};
        if (part.is_deformed)
            prefab->has_deformed_parts = true;
        PUSH(prefab->parts, part);
    }
}

// An effect whose keys are wrong is left out, with a warning.
static void add_node_emitter(Prefab *prefab, const Model *assets, int node_index,
                             Affine rest_transform) {
    const AnimatedModel *animated_model = prefab->animated_model;
    const Node *node = &animated_model->model.nodes.items[node_index];
    Report *report = animated_model->report;
    EffectProperties effect;
    if (!effect_read_json(node->effect, &effect, report) ||
        (effect.kind == EFFECT_BEAM && !rt_fail(report, "a beam needs two entities"))) {
        rt_warn(report, "%s is drawn without one of its effects: %s", animated_model->name,
                report->message);
        return;
    }
    Emitter emitter = emitter_from_properties(LEVEL_BODY, &effect);
    emitter.node = node_index;
    emitter.cue = node->drive.cue;
    emitter.local_transform = rest_transform;
    emitter.texture = node->effect_texture;
    emitter.texture.image += (int)assets->images.count;
    PUSH(prefab->emitters, emitter);
}

// Directional lights are left out: a scene has only the environment's sun.
static Prefab build_prefab(const Model *assets, AnimatedModel *animated_model) {
    const Model *model = &animated_model->model;
    Prefab prefab = {.animated_model = animated_model};
    Affine *rest_transforms = model_compute_rest_transforms(model);
    for (int node = 0; node < (int)model->nodes.count; node++) {
        Light light = model->nodes.items[node].light;
        if (light.kind == LIGHT_POINT || light.kind == LIGHT_SPOT)
            PUSH(prefab.lights, (SceneLight){.node = node,
                                             .local_transform = rest_transforms[node],
                                             .light = light});
        if (model->nodes.items[node].effect)
            add_node_emitter(&prefab, assets, node, rest_transforms[node]);
        else if (model->nodes.items[node].drive.cue != CUE_NONE)
            prefab.has_driven_nodes = true;
        add_node_parts(&prefab, assets, node, rest_transforms[node]);
    }
    free(rest_transforms);
    return prefab;
}

static void move_primitives_and_images(Model *from, Model *to) {
    EACH (shading, from->staged_shadings)
        staged_shading_offset_images(*shading, (int)to->images.count);
    EACH (primitive, from->primitives)
        PUSH(to->primitives, *primitive);
    EACH (image, from->images)
        PUSH(to->images, *image);
    from->primitives.count = 0;
    from->images.count = 0;
}

// NULL if it has not been loaded.
static Prefab *find_prefab(const PrefabCache *cache, const char *key) {
    int index = rt_name_map_find(&cache->prefab_indices, key);
    return index < 0 ? NULL : &cache->prefabs.items[index];
}

// Hands the model to the scene, and caches its prefab under `key`.
static Prefab *adopt_model(PrefabCache *cache, const char *key, AnimatedModel *animated_model) {
    Scene *scene = cache->scene;
    Prefab prefab = build_prefab(&scene->assets, animated_model);
    move_primitives_and_images(&animated_model->model, &scene->assets);
    PUSH(scene->animated_models, animated_model);
    rt_name_map_set(&cache->prefab_indices, key, (int)cache->prefabs.count);
    PUSH(cache->prefabs, prefab);
    return &cache->prefabs.items[cache->prefabs.count - 1];
}

// The model is empty, after a warning, if it cannot be read.
static AnimatedModel *load_model(Take *take, const char *asset_name, Report *report) {
    AnimatedModel *animated_model = rt_alloc(1, sizeof *animated_model);
    animated_model->name = rt_copy_text(asset_name);
    animated_model->report = report;
    Bytes packed = {0};
    if (rt_take_read_asset(take, asset_name, &packed)) {
        if (gltf_read(rt_bytes_cursor(&packed), &animated_model->model, report))
            gltf_warn_of_unsupported(rt_bytes_cursor(&packed), asset_name, report);
        else
            rt_warn(report, "%s cannot be drawn: %s", asset_name, report->message);
    }
    rt_bytes_free(&packed);
    return animated_model;
}

// `role` is "level" or "model". An asset is cached once for each, since prefab_cache_get_level
// removes nodes from its copy.
static Prefab *get_asset_prefab(PrefabCache *cache, const char *role, const char *asset_name,
                                Report *report) {
    char *key = rt_format("%s %s", role, asset_name);
    Prefab *prefab = find_prefab(cache, key);
    if (!prefab)
        prefab = adopt_model(cache, key, load_model(cache->scene->take, asset_name, report));
    free(key);
    return prefab;
}

const Prefab *prefab_cache_get_model(PrefabCache *cache, const char *asset_name, Report *report) {
    return get_asset_prefab(cache, "model", asset_name, report);
}

// For each node, whether it can move or be deformed. The caller frees the array.
static bool *find_dynamic_nodes(const Prefab *prefab, const NameMap *required_nodes) {
    const Model *model = &prefab->animated_model->model;
    bool *is_dynamic = rt_alloc(model->nodes.count, sizeof *is_dynamic);
    EACH (animation, model->animations) {
        if (animation->is_overridden)
            continue;
        EACH (channel, animation->channels)
            is_dynamic[channel->node] = true;
    }
    EACH (part, prefab->parts) {
        if (part->is_deformed)
            is_dynamic[part->node] = true;
    }
    EACH (node, model->nodes) {
        EACH (joint, node->skin)
            is_dynamic[joint->node] = true;
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const Node *node = &model->nodes.items[i];
        bool has_dynamic_parent = node->parent >= 0 && is_dynamic[node->parent];
        bool is_required = node->name && rt_name_map_find(required_nodes, node->name) >= 0;
        if (node->skin.count || has_dynamic_parent || is_required)
            is_dynamic[i] = true;
    }
    return is_dynamic;
}

const Prefab *prefab_cache_get_level(PrefabCache *cache, const char *asset_name,
                                     const NameMap *required_nodes, Report *report) {
    Prefab *prefab = get_asset_prefab(cache, "level", asset_name, report);
    Model *model = &prefab->animated_model->model;
    bool *is_dynamic = find_dynamic_nodes(prefab, required_nodes);
    bool *is_kept = rt_alloc(model->nodes.count, sizeof *is_kept);
    // Children come after their parents, so one pass backwards keeps every ancestor.
    for (int node = (int)model->nodes.count - 1; node >= 0; node--) {
        int parent = model->nodes.items[node].parent;
        if (is_dynamic[node])
            is_kept[node] = true;
        if (is_kept[node] && parent >= 0)
            is_kept[parent] = true;
    }
    int *new_indices = rt_alloc(model->nodes.count, sizeof *new_indices);
    model_keep_nodes(model, is_kept, new_indices);
    EACH (part, prefab->parts)
        part->node = is_dynamic[part->node] ? new_indices[part->node] : -1;
    EACH (light, prefab->lights)
        light->node = is_dynamic[light->node] ? new_indices[light->node] : -1;
    EACH (emitter, prefab->emitters)
        emitter->node = is_dynamic[emitter->node] ? new_indices[emitter->node] : -1;
    free(new_indices);
    free(is_kept);
    free(is_dynamic);
    return prefab;
}

const Prefab *prefab_cache_get_shape(PrefabCache *cache, Shape shape, Vec3 size) {
    char key[96];
    snprintf(key, sizeof key, "shape %d %a %a %a", shape, size.x, size.y, size.z);
    const Prefab *prefab = find_prefab(cache, key);
    if (prefab)
        return prefab;
    AnimatedModel *animated_model = rt_alloc(1, sizeof *animated_model);
    Model *model = &animated_model->model;
    int material = model_add_material(model, MATERIAL_DEFAULT);
    int mesh = shape_add_mesh(model, shape, size, material);
    model_adopt_node(model, (Node){.parent = -1, .mesh = mesh, .local_transform = AFFINE_IDENTITY});
    return adopt_model(cache, key, animated_model);
}

const Prefab *prefab_cache_get_stand_in(PrefabCache *cache, StandIn stand_in, Vec3 paint) {
    char key[128];
    snprintf(key, sizeof key, "stand-in %d %a %a %a", stand_in, paint.x, paint.y, paint.z);
    const Prefab *prefab = find_prefab(cache, key);
    if (prefab)
        return prefab;
    AnimatedModel *animated_model = rt_alloc(1, sizeof *animated_model);
    stand_in_build(&animated_model->model,
                   (StandInChoice){.kind = stand_in, .paint = paint, .is_bare = true});
    return adopt_model(cache, key, animated_model);
}

// An image that is translucent only along its anti-aliased outline does as well as a cutout, which
// sorts and blurs as an opaque surface does.
static AlphaMode choose_alpha_mode(ByteCursor encoded) {
    enum { MIN_VISIBLE_ALPHA = 8, MIN_OPAQUE_ALPHA = 248 };
    Image image;
    Report ignored_report = {0};
    if (!image_decode(encoded, &image, &ignored_report))
        return ALPHA_OPAQUE;
    size_t pixel_count = image_pixel_count(&image);
    size_t invisible_count = 0, translucent_count = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        uint8_t alpha = image.pixels[4 * i + 3];
        if (alpha < MIN_VISIBLE_ALPHA)
            invisible_count++;
        else if (alpha < MIN_OPAQUE_ALPHA)
            translucent_count++;
    }
    image_free(&image);
    size_t visible_count = pixel_count - invisible_count;
    bool is_over_a_tenth_translucent = 10 * translucent_count > visible_count;
    if (is_over_a_tenth_translucent)
        return ALPHA_BLEND;
    return invisible_count ? ALPHA_CUTOUT : ALPHA_OPAQUE;
}

// Returns the image's index in the cache, or -1 if the asset cannot be read.
static int load_image(PrefabCache *cache, const char *asset_name) {
    Bytes content = {0};
    int index = -1;
    if (rt_take_read_asset(cache->scene->take, asset_name, &content)) {
        ByteCursor encoded = rt_bytes_cursor(&content);
        index = (int)cache->images.count;
        PUSH(cache->images, (CachedImage){.image = model_add_image(&cache->scene->assets, encoded),
                                          .alpha_mode = choose_alpha_mode(encoded)});
        rt_name_map_set(&cache->image_indices, asset_name, index);
    }
    rt_bytes_free(&content);
    return index;
}

MaterialTexture prefab_cache_get_texture(PrefabCache *cache, const char *asset_name,
                                         AlphaMode *alpha_mode) {
    MaterialTexture texture = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    *alpha_mode = ALPHA_OPAQUE;
    int index = rt_name_map_find(&cache->image_indices, asset_name);
    if (index < 0)
        index = load_image(cache, asset_name);
    if (index >= 0) {
        texture.is_present = true;
        texture.image = cache->images.items[index].image;
        *alpha_mode = cache->images.items[index].alpha_mode;
    }
    return texture;
}

void prefab_cache_free(PrefabCache *cache) {
    EACH (prefab, cache->prefabs) {
        free(prefab->parts.items);
        free(prefab->lights.items);
        free(prefab->emitters.items);
    }
    free(cache->prefabs.items);
    rt_name_map_free(&cache->prefab_indices);
    free(cache->images.items);
    rt_name_map_free(&cache->image_indices);
    *cache = (PrefabCache){0};
}
