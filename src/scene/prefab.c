#include "scene/prefab.h"

#include "model/gltf.h"
#include "model/image.h"

// Moves the model's primitives and images into the scene.
static Prefab absorb(Scene *scene, AnimatedModel *puppet) {
    Model *model = &puppet->model;
    Prefab kit = {.animated_model = puppet};
    Affine *placed = model_compute_rest_transforms(model);
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        if (node->light.kind > LIGHT_DIRECTIONAL)
            PUSH(kit.lights,
                 (SceneLight){.node = (int)n, .local_transform = placed[n], .light = node->light});
        Mesh mesh = node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
        for (size_t i = mesh.first_primitive; i < mesh.first_primitive + mesh.primitive_count;
             i++) {
            const Primitive *primitive = &model->primitives.items[i];
            MeshPart part = {.primitive = scene->assets.primitives.count + i,
                             .material = model->materials.items[primitive->material],
                             .local_transform = placed[n],
                             .casts_no_shadow = node->casts_no_shadow,
                             .node = (int)n,
                             .is_deformed = primitive->morph_target_count ||
                                            (primitive->joints_per_vertex && node->skin.count),
                             .is_billboard = node->is_billboard};
            for (TextureSlot kind = 0; kind < TEXTURE_SLOT_COUNT; kind++)
                part.material.textures[kind].image += (int)scene->assets.images.count;
            part.is_halo = node->is_billboard && part.material.alpha_mode >= ALPHA_BLEND;
            kit.has_deformed_parts |= part.is_deformed;
            PUSH(kit.parts, part);
        }
    }
    free(placed);
    EACH (primitive, model->primitives)
        PUSH(scene->assets.primitives, *primitive);
    EACH (image, model->images)
        PUSH(scene->assets.images, *image);
    model->primitives.count = model->images.count = 0;
    return kit;
}

static Prefab *known_kit(const PrefabCache *kits, const char *key) {
    int number = rt_name_map_find(&kits->prefab_indices, key);
    return number < 0 ? NULL : &kits->prefabs.items[number];
}

static Prefab *add_kit(PrefabCache *kits, const char *key, AnimatedModel puppet) {
    AnimatedModel *kept = rt_alloc(1, sizeof *kept);
    *kept = puppet;
    PUSH(kits->scene->animated_models, kept);
    rt_name_map_set(&kits->prefab_indices, key, (int)kits->prefabs.count);
    PUSH(kits->prefabs, absorb(kits->scene, kept));
    return known_kit(kits, key);
}

static Prefab *load_kit(PrefabCache *kits, const char *use, const char *name, Report *report) {
    char *key = rt_format("%s %s", use, name);
    Prefab *kit = known_kit(kits, key);
    if (!kit) {
        Bytes packed = {0};
        AnimatedModel puppet = {rt_copy_text(name), .report = report};
        if (rt_take_read_asset(kits->scene->take, name, &packed) &&
            !gltf_read(rt_bytes_cursor(&packed), &puppet.model, report))
            rt_warn(report, "%s cannot be drawn: %s", name, report->message);
        else if (packed.count)
            gltf_warn_of_unsupported(rt_bytes_cursor(&packed), name, report);
        rt_bytes_free(&packed);
        kit = add_kit(kits, key, puppet);
    }
    free(key);
    return kit;
}

const Prefab *prefab_cache_get_model(PrefabCache *kits, const char *name, Report *report) {
    return load_kit(kits, "model", name, report);
}

static bool *find_movers(const Prefab *kit, const NameMap *named) {
    const Model *model = &kit->animated_model->model;
    bool *moves = rt_alloc(model->nodes.count, sizeof *moves);
    EACH (clip, model->animations) {
        EACH (channel, clip->channels)
            moves[channel->node] |= !clip->is_overridden;
    }
    EACH (part, kit->parts)
        moves[part->node] |= part->is_deformed;
    EACH (node, model->nodes) {
        EACH (joint, node->skin)
            moves[joint->node] = true;
    }
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        moves[n] |= node->skin.count || (node->parent >= 0 && moves[node->parent]) ||
                    (node->name && rt_name_map_find(named, node->name) >= 0);
    }
    return moves;
}

const Prefab *prefab_cache_get_level(PrefabCache *kits, const char *name, const NameMap *named,
                                     Report *report) {
    Prefab *kit = load_kit(kits, "level", name, report);
    Model *model = &kit->animated_model->model;
    bool *moves = find_movers(kit, named);
    int *numbers = rt_alloc(model->nodes.count, sizeof *numbers);
    for (size_t n = model->nodes.count; n-- > 0;) {
        bool kept = moves[n] || numbers[n]; // or a child is
        numbers[n] = kept ? 0 : -1;
        if (kept && model->nodes.items[n].parent >= 0)
            numbers[model->nodes.items[n].parent] = 1;
    }
    model_keep_nodes(model, numbers);
    EACH (part, kit->parts)
        part->node = moves[part->node] ? numbers[part->node] : -1;
    EACH (lamp, kit->lights)
        lamp->node = moves[lamp->node] ? numbers[lamp->node] : -1;
    free(numbers);
    free(moves);
    return kit;
}

// An outline that is only anti-aliased is as well cut out, and then sorts and blurs as a solid.
static AlphaMode alpha_of(ByteCursor encoded) {
    Image image;
    size_t clear = 0, partial = 0, count = 0;
    if (image_decode(encoded, &image, &(Report){0}))
        count = (size_t)image.width * (size_t)image.height;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = image.pixels[4 * i + 3];
        clear += alpha < 8;
        partial += alpha >= 8 && alpha < 248;
    }
    free(image.pixels);
    return 10 * partial > count - clear ? ALPHA_BLEND : clear ? ALPHA_CUTOUT : ALPHA_OPAQUE;
}

MaterialTexture prefab_cache_get_texture(PrefabCache *kits, const char *name, AlphaMode *alpha) {
    enum { MODES = ALPHA_ADDITIVE + 1 };
    int known = rt_name_map_find(&kits->image_indices, name);
    Bytes encoded = {0};
    if (known < 0 && rt_take_read_asset(kits->scene->take, name, &encoded)) {
        known = model_add_image(&kits->scene->assets, rt_bytes_cursor(&encoded)) * MODES +
                (int)alpha_of(rt_bytes_cursor(&encoded));
        rt_name_map_set(&kits->image_indices, name, known);
    }
    rt_bytes_free(&encoded);
    *alpha = known < 0 ? ALPHA_OPAQUE : (AlphaMode)(known % MODES);
    return (MaterialTexture){known >= 0, known / MODES, {WRAP_CLAMP, WRAP_CLAMP}};
}

const Prefab *prefab_cache_get_shape(PrefabCache *kits, Shape shape, Vec3 size) {
    char key[96];
    snprintf(key, sizeof key, "shape %d %a %a %a", shape, size.x, size.y, size.z);
    if (known_kit(kits, key))
        return known_kit(kits, key);
    Model model = {0};
    int mesh = shape_add_mesh(&model, shape, size, model_add_material(&model, MATERIAL_DEFAULT));
    model_adopt_node(&model, (Node){-1, mesh, AFFINE_IDENTITY});
    return add_kit(kits, key, (AnimatedModel){.model = model});
}

void prefab_cache_free(PrefabCache *kits) {
    EACH (kit, kits->prefabs) {
        free(kit->parts.items);
        free(kit->lights.items);
    }
    rt_name_map_free(&kits->image_indices);
    free(kits->prefabs.items);
    rt_name_map_free(&kits->prefab_indices);
}
