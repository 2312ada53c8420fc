// Turns a take's declarations into bodies and parts.
#include "base/choice.h"
#include "base/color.h"
#include "base/names.h"
#include "model/gltf.h"
#include "model/shape.h"
#include "scene/scene.h"
#include "take/members.h"

typedef ARRAY(Part) Parts;

typedef struct {
    Scene *scene;
    Report *report;
    ARRAY(Parts) kits; // the parts of each model or shape, made once
    Names kit_numbers;
} Builder;

// Moves the model's primitives and images into the scene.
static Parts absorb(Scene *scene, Model *model) {
    Parts parts = {0};
    Affine *placed = rt_alloc(model->nodes.count, sizeof *placed);
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        placed[n] =
            node->parent < 0 ? node->local : affine_mul(&placed[node->parent], &node->local);
        Mesh mesh = node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
        for (size_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            Material material = model->materials.items[model->primitives.items[i].material];
            if (material.image >= 0)
                material.image += (int)scene->art.images.count;
            PUSH(parts, (Part){.primitive = scene->art.primitives.count + i,
                               .material = material,
                               .local = placed[n],
                               .shadowless = node->shadowless});
        }
    }
    free(placed);
    EACH (primitive, model->primitives)
        PUSH(scene->art.primitives, *primitive);
    EACH (image, model->images)
        PUSH(scene->art.images, *image);
    model->primitives.count = model->images.count = 0;
    model_free(model);
    return parts;
}

static const Parts *known_kit(const Builder *builder, const char *key) {
    int number = rt_names_find(&builder->kit_numbers, key);
    return number < 0 ? NULL : &builder->kits.items[number];
}

static const Parts *add_kit(Builder *builder, const char *key, Model *model) {
    rt_names_set(&builder->kit_numbers, key, (int)builder->kits.count);
    PUSH(builder->kits, absorb(builder->scene, model));
    return known_kit(builder, key);
}

// Has no parts if the model is lost.
static const Parts *model_kit(Builder *builder, const char *name) {
    char *key = rt_format("model %s", name);
    const Parts *kit = known_kit(builder, key);
    if (!kit) {
        Bytes packed = {0};
        Model model = {0};
        if (rt_take_asset(builder->scene->take, name, &packed) &&
            !gltf_read(rt_cursor(&packed), &model, builder->report))
            rt_warn(builder->report, "%s cannot be drawn: %s", name, builder->report->message);
        rt_bytes_free(&packed);
        kit = add_kit(builder, key, &model);
    }
    free(key);
    return kit;
}

static const Parts *shape_kit(Builder *builder, Shape shape, Vec3 size) {
    char key[96];
    snprintf(key, sizeof key, "shape %d %a %a %a", shape, size.x, size.y, size.z);
    if (known_kit(builder, key))
        return known_kit(builder, key);
    Model model = {0};
    int mesh = shape_add_mesh(&model, shape, size, model_add_material(&model, MATERIAL_DEFAULT));
    model_add_node(&model, (Node){-1, mesh, AFFINE_IDENTITY});
    return add_kit(builder, key, &model);
}

static void add_parts(Scene *scene, int body, const Parts *kit, const Bytes *props, Vec3 color,
                      Vec3 stretch) {
    rt_color_parse(rt_props_text(props, "color"), &color);
    double opacity = clamp(rt_props_number(props, "opacity", 1), 0, 1);
    bool unlit = rt_props_flag(props, "unlit", false);
    Affine sizing = rt_affine((Vec3){0}, QUAT_IDENTITY, stretch);
    Box *bounds = &scene->bodies.items[body].bounds;
    EACH (source, *kit) {
        Part part = *source;
        Material *material = &part.material;
        part.body = body;
        part.local = affine_mul(&sizing, &part.local);
        material->color = vec_times(material->color, color);
        material->unlit |= unlit;
        if (opacity < 1) {
            if (material->alpha == ALPHA_OPAQUE)
                material->opacity = 1; // an opaque material's own alpha means nothing
            material->opacity *= opacity;
            material->alpha = material->alpha == ALPHA_ADD ? ALPHA_ADD : ALPHA_BLEND;
        }
        PUSH(scene->parts, part);
        Box box = scene->art.primitives.items[part.primitive].bounds;
        *bounds = rt_box_union(*bounds, rt_box_transform(box, &part.local));
    }
}

static void add_shape(Builder *builder, int body, const Bytes *props) {
    int shape = rt_choice_place(SHAPE_NAMES, rt_props_text(props, "shape"));
    Vec3 size =
        rt_props_vector(props, "size", vec_scale(UNIT_SCALE, rt_props_number(props, "size", 1)));
    // One mesh serves every size, except that a capsule's ends must stay round.
    Vec3 built = shape == SHAPE_CAPSULE ? size : UNIT_SCALE;
    Vec3 stretch = shape == SHAPE_CAPSULE ? UNIT_SCALE : size;
    if (shape == SHAPE_PLANE)
        stretch.y = 1;
    const Parts *kit = shape_kit(builder, shape < 0 ? SHAPE_BOX : (Shape)shape, built);
    add_parts(builder->scene, body, kit, props, (Vec3){0.6, 0.6, 0.6}, stretch);
}

static bool wants_shape(const Bytes *props) {
    return rt_props_text(props, "shape") || rt_props_text(props, "color") ||
           rt_props_number(props, "size", -1) >= 0 ||
           rt_props_vector(props, "size", (Vec3){-1}).x >= 0;
}

// Adds the entity's ancestors first. A loop of parents is cut where it is found.
static int add_entity(Builder *builder, int track, int depth) {
    Scene *scene = builder->scene;
    if (track < 0 || depth > MAX_ENTITY_DEPTH || scene->body_of_track[track])
        return track < 0 || scene->body_of_track[track] < 0 ? LEVEL_BODY
                                                            : scene->body_of_track[track];
    const Definition *entity = &rt_take_catalog(scene->take)->definitions.items[track];
    scene->body_of_track[track] = -1;
    int parent_track =
        rt_take_find(scene->take, KIND_ENTITY, rt_props_text(&entity->props, "parent"));
    int parent = add_entity(builder, parent_track, depth + 1);
    int body = scene->body_of_track[track] = (int)scene->bodies.count;
    PUSH(scene->bodies, (Body){entity->name, track, parent, BOX_EMPTY});
    const char *model = rt_props_text(&entity->props, "model");
    const Parts *kit = model ? model_kit(builder, model) : NULL;
    if (kit && kit->count)
        add_parts(scene, body, kit, &entity->props, UNIT_SCALE, UNIT_SCALE);
    else if (kit || wants_shape(&entity->props))
        add_shape(builder, body, &entity->props);
    return body;
}

Scene *scene_create(Take *take, Report *report) {
    const Catalog *catalog = rt_take_catalog(take);
    Scene *scene = rt_alloc(1, sizeof *scene);
    scene->take = take;
    scene->environment = environment_of(take);
    scene->body_of_track = rt_alloc(catalog->definitions.count, sizeof(int));
    Builder builder = {scene, report};
    PUSH(scene->bodies, (Body){"", -1, LEVEL_BODY, BOX_EMPTY});
    const char *level = rt_props_text(rt_take_header(take), "level");
    if (level)
        add_parts(scene, LEVEL_BODY, model_kit(&builder, level), &(Bytes){0}, UNIT_SCALE,
                  UNIT_SCALE);
    for (size_t i = 0; i < catalog->definitions.count; i++) {
        if (catalog->definitions.items[i].kind == KIND_ENTITY)
            add_entity(&builder, (int)i, 0);
    }
    EACH (kit, builder.kits)
        free(kit->items);
    free(builder.kits.items);
    rt_names_free(&builder.kit_numbers);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    model_free(&scene->art);
    free(scene->bodies.items);
    free(scene->parts.items);
    free(scene->body_of_track);
    free(scene);
}
