#include "scene/kit.h"

#include "model/gltf.h"

// Moves the model's primitives and images into the scene.
static Kit absorb(Scene *scene, Puppet *puppet) {
    Model *model = &puppet->model;
    Kit kit = {.puppet = puppet};
    Affine *placed = rt_alloc(model->nodes.count, sizeof *placed);
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        placed[n] =
            node->parent < 0 ? node->local : affine_mul(&placed[node->parent], &node->local);
        Mesh mesh = node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
        for (size_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            const Primitive *primitive = &model->primitives.items[i];
            Part part = {.primitive = scene->art.primitives.count + i,
                         .material = model->materials.items[primitive->material],
                         .local = placed[n],
                         .shadowless = node->shadowless,
                         .node = (int)n,
                         .bends = primitive->morphs || (primitive->pulls_each && node->skin.count)};
            if (part.material.image >= 0)
                part.material.image += (int)scene->art.images.count;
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

static const Kit *known_kit(const Kits *kits, const char *key) {
    int number = rt_names_find(&kits->numbers, key);
    return number < 0 ? NULL : &kits->made.items[number];
}

static const Kit *add_kit(Kits *kits, const char *key, Puppet puppet) {
    Puppet *kept = rt_alloc(1, sizeof *kept);
    *kept = puppet;
    PUSH(kits->scene->puppets, kept);
    rt_names_set(&kits->numbers, key, (int)kits->made.count);
    PUSH(kits->made, absorb(kits->scene, kept));
    return known_kit(kits, key);
}

const Kit *kits_model(Kits *kits, const char *name, Report *report) {
    char *key = rt_format("model %s", name);
    const Kit *kit = known_kit(kits, key);
    if (!kit) {
        Bytes packed = {0};
        Puppet puppet = {rt_copy_text(name), .report = report};
        if (rt_take_asset(kits->scene->take, name, &packed) &&
            !gltf_read(rt_cursor(&packed), &puppet.model, report))
            rt_warn(report, "%s cannot be drawn: %s", name, report->message);
        rt_bytes_free(&packed);
        kit = add_kit(kits, key, puppet);
    }
    free(key);
    return kit;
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
    EACH (kit, kits->made)
        free(kit->parts.items);
    free(kits->made.items);
    rt_names_free(&kits->numbers);
}
