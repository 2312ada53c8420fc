#include "scene/kit.h"

#include "model/gltf.h"
#include "model/image.h"

// Moves the model's primitives and images into the scene.
static Kit absorb(Scene *scene, Puppet *puppet) {
    Model *model = &puppet->model;
    Kit kit = {.puppet = puppet};
    Affine *placed = model_place_nodes(model);
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        if (node->light.kind > LIGHT_SUN)
            PUSH(kit.lamps, (Lamp){.node = (int)n, .local = placed[n], .light = node->light});
        Mesh mesh = node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
        for (size_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            const Primitive *primitive = &model->primitives.items[i];
            Part part = {.primitive = scene->art.primitives.count + i,
                         .material = model->materials.items[primitive->material],
                         .local = placed[n],
                         .shadowless = node->shadowless,
                         .node = (int)n,
                         .bends = primitive->morphs || (primitive->pulls_each && node->skin.count),
                         .billboard = node->billboard};
            for (MapKind kind = 0; kind < MAP_KINDS; kind++)
                part.material.maps[kind].image += (int)scene->art.images.count;
            part.is_halo = node->billboard && part.material.alpha >= ALPHA_BLEND;
            kit.bends |= part.bends;
            PUSH(kit.parts, part);
        }
    }
    free(placed);
    EACH (primitive, model->primitives)
        PUSH(scene->art.primitives, *primitive);
    EACH (image, model->images)
        PUSH(scene->art.images, *image);
    model->primitives.count = model->images.count = 0;
    return kit;
}

static Kit *known_kit(const Kits *kits, const char *key) {
    int number = rt_names_find(&kits->numbers, key);
    return number < 0 ? NULL : &kits->made.items[number];
}

static Kit *add_kit(Kits *kits, const char *key, Puppet puppet) {
    Puppet *kept = rt_alloc(1, sizeof *kept);
    *kept = puppet;
    PUSH(kits->scene->puppets, kept);
    rt_names_set(&kits->numbers, key, (int)kits->made.count);
    PUSH(kits->made, absorb(kits->scene, kept));
    return known_kit(kits, key);
}

static Kit *load_kit(Kits *kits, const char *use, const char *name, Report *report) {
    char *key = rt_format("%s %s", use, name);
    Kit *kit = known_kit(kits, key);
    if (!kit) {
        Bytes packed = {0};
        Puppet puppet = {rt_copy_text(name), .report = report};
        if (rt_take_asset(kits->scene->take, name, &packed) &&
            !gltf_read(rt_cursor(&packed), &puppet.model, report))
            rt_warn(report, "%s cannot be drawn: %s", name, report->message);
        else if (packed.count)
            gltf_warn_of_omissions(rt_cursor(&packed), name, report);
        rt_bytes_free(&packed);
        kit = add_kit(kits, key, puppet);
    }
    free(key);
    return kit;
}

const Kit *kits_model(Kits *kits, const char *name, Report *report) {
    return load_kit(kits, "model", name, report);
}

static bool *find_movers(const Kit *kit, const Names *named) {
    const Model *model = &kit->puppet->model;
    bool *moves = rt_alloc(model->nodes.count, sizeof *moves);
    EACH (clip, model->animations) {
        EACH (channel, clip->channels)
            moves[channel->node] |= !clip->clashes;
    }
    EACH (part, kit->parts)
        moves[part->node] |= part->bends;
    EACH (node, model->nodes) {
        EACH (joint, node->skin)
            moves[joint->node] = true;
    }
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        moves[n] |= node->skin.count || (node->parent >= 0 && moves[node->parent]) ||
                    (node->name && rt_names_find(named, node->name) >= 0);
    }
    return moves;
}

const Kit *kits_level(Kits *kits, const char *name, const Names *named, Report *report) {
    Kit *kit = load_kit(kits, "level", name, report);
    Model *model = &kit->puppet->model;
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
    EACH (lamp, kit->lamps)
        lamp->node = moves[lamp->node] ? numbers[lamp->node] : -1;
    free(numbers);
    free(moves);
    return kit;
}

// An outline that is only anti-aliased is as well cut out, and then sorts and blurs as a solid.
static AlphaMode alpha_of(Cursor encoded) {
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

Map kits_picture(Kits *kits, const char *name, AlphaMode *alpha) {
    enum { MODES = ALPHA_ADD + 1 };
    int known = rt_names_find(&kits->pictures, name);
    Bytes encoded = {0};
    if (known < 0 && rt_take_asset(kits->scene->take, name, &encoded)) {
        known = model_add_image(&kits->scene->art, rt_cursor(&encoded)) * MODES +
                (int)alpha_of(rt_cursor(&encoded));
        rt_names_set(&kits->pictures, name, known);
    }
    rt_bytes_free(&encoded);
    *alpha = known < 0 ? ALPHA_OPAQUE : (AlphaMode)(known % MODES);
    return (Map){known >= 0, known / MODES, {WRAP_CLAMP, WRAP_CLAMP}};
}

const Kit *kits_shape(Kits *kits, Shape shape, Vec3 size) {
    char key[96];
    snprintf(key, sizeof key, "shape %d %a %a %a", shape, size.x, size.y, size.z);
    if (known_kit(kits, key))
        return known_kit(kits, key);
    Model model = {0};
    int mesh = shape_add_mesh(&model, shape, size, model_add_material(&model, MATERIAL_DEFAULT));
    model_add_node(&model, (Node){-1, mesh, AFFINE_IDENTITY});
    return add_kit(kits, key, (Puppet){.model = model});
}

void kits_free(Kits *kits) {
    EACH (kit, kits->made) {
        free(kit->parts.items);
        free(kit->lamps.items);
    }
    rt_names_free(&kits->pictures);
    free(kits->made.items);
    rt_names_free(&kits->numbers);
}
